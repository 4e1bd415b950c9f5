package org.heapspy.cli;

import java.awt.AWTError;
import java.awt.GraphicsEnvironment;
import java.awt.HeadlessException;
import java.util.concurrent.Callable;
import org.heapspy.model.Bytes;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.Session;
import org.heapspy.source.SourceException;
import org.heapspy.window.Launch;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "heapspy",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        sortOptions = false,
        versionProvider = WindowCommand.Version.class,
        description = "Show a heap in a window, and pause, step and rewind it. With no SOURCE, show the start screen.",
        footer = {
            "",
            "Examples:",
            "  heapspy sim:semispace",
            "  heapspy localhost:3000 --pause",
            "  heapspy record localhost:3000 -o run.heapspy",
            "  heapspy export run.heapspy --table summaries --format csv",
            "  heapspy render run.heapspy --at 100 -o heap.png",
            "",
            "Exit status: 0 done, 1 the source could not be read, 2 usage."
        })
final class WindowCommand implements Callable<Integer> {
    @Mixin
    private final SourceArguments arguments = new SourceArguments();

    @Option(
            names = {"--pause", "-pause"},
            description = "Pause the VM as soon as it is connected.")
    private boolean pause;

    @Option(
            names = "--disk-budget",
            paramLabel = "SIZE",
            description = "The most that an unsaved run keeps on disk. Default: 4g.")
    private String diskBudget = "4g";

    @Option(names = "-connect", description = "Connect to the -server at once, and not from the start screen.")
    private boolean connect;

    @Option(names = "-small", description = "Start with small tiles.")
    private boolean small;

    @Option(names = "-tiny", description = "Start with tiny tiles.")
    private boolean tiny;

    @Override
    public Integer call() throws SourceException {
        long budget = Bytes.parse(diskBudget)
                .orElseThrow(() -> arguments.usage("--disk-budget is a size such as 500m or 4g."));
        SourceSpec spec =
                arguments.isGiven() ? arguments.spec() : connect ? SourceSpec.parse(Launch.DEFAULT_SERVER) : null;
        var launch = new Launch(
                spec,
                connect || !arguments.namesServerOnly(),
                new Session.Options(pause, arguments.count(Long.MAX_VALUE), budget),
                tiny ? 4 : small ? 8 : 0);
        try {
            // Asking for the screen is what finds out that DISPLAY names none.
            GraphicsEnvironment.getLocalGraphicsEnvironment().getDefaultScreenDevice();
        } catch (HeadlessException | AWTError | UnsatisfiedLinkError e) {
            throw new SourceException(
                    "There is no display for the window.\nThese commands need none: list, info, export, record, render, serve.",
                    e);
        }
        launch.showUntilClosed();
        return 0;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"heapspy " + Launch.version()};
        }
    }
}
