package org.heapspy.cli;

import java.awt.AWTError;
import java.awt.GraphicsEnvironment;
import java.awt.HeadlessException;
import java.util.List;
import java.util.concurrent.Callable;
import org.heapspy.file.FileSet;
import org.heapspy.model.Bytes;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.Session;
import org.heapspy.source.SourceException;
import org.heapspy.window.WindowOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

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
            "  heapspy sim:mark-sweep,heap=64k sim:mark-compact,heap=64k",
            "  heapspy localhost:3000 --pause",
            "  heapspy gc.log",
            "  heapspy leaks before.hprof after.hprof",
            "  heapspy check heap.hprof --when 'retained(\"Shop.SESSIONS\") > 8MB'",
            "  heapspy pid:1234",
            "  heapspy run -- java -jar app.jar",
            "  heapspy record localhost:3000 -o run.heapspy",
            "  heapspy export run.heapspy --table summaries --format csv",
            "  heapspy render run.heapspy --at 100 -o heap.png",
            "",
            "Exit status: 0 done, 1 the source could not be read, 2 usage, 3 a check failed or a leak was found, 130 Ctrl-C."
        })
final class WindowCommand implements Callable<Integer> {
    @Mixin
    private final SourceArguments arguments = new SourceArguments();

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "SOURCE",
            description = "A second source, to show beside the first.")
    private @Nullable String second;

    @Option(
            names = "--lesson",
            paramLabel = "NAME",
            description = "Open one of the lessons that 'heapspy list' names, or a .lesson file.")
    private @Nullable String lesson;

    @Option(
            names = {"--pause", "-pause"},
            description = "Pause the VM as soon as it is connected.")
    private boolean pause;

    @Option(
            names = "--disk-budget",
            paramLabel = "SIZE",
            description = "The disk space limit for an unsaved run. Default: 4g.")
    private String diskBudget = Long.toString(Session.Options.USUAL_BUDGET);

    @Option(names = "-connect", description = "Connect to the -server immediately, skipping the start screen.")
    private boolean connect;

    @Option(names = "-small", description = "Start with small tiles.")
    private boolean small;

    @Option(names = "-tiny", description = "Start with tiny tiles.")
    private boolean tiny;

    @Override
    public Integer call() throws SourceException {
        show(
                options(),
                "These commands work without one: list, info, export, why, check, report, record, render, serve, query, leaks, dump, watch, mark, run --headless.");
        return 0;
    }

    WindowOptions options() throws SourceException {
        long budget = Bytes.parse(diskBudget)
                .orElseThrow(() -> arguments.usage("--disk-budget is a size such as 500m or 4g."));

        var launch = new WindowOptions(
                request(),
                connect || !arguments.namesServerOnly(),
                new Session.Options(pause, arguments.count(Long.MAX_VALUE), budget),
                tileSize());
        for (SourceSpec spec : launch.request() == null
                ? List.<SourceSpec>of()
                : launch.request().sources()) {
            if (spec instanceof SourceSpec.File file && !FileSet.exists(file.path())) {
                throw new SourceException(
                        file.path() + " is neither an existing file nor a command. See 'heapspy --help'.");
            }
        }
        return launch;
    }

    static void show(WindowOptions launch, String withoutDisplay) throws SourceException {
        try {
            // An invalid DISPLAY is detected only when the screen is first requested.
            GraphicsEnvironment.getLocalGraphicsEnvironment().getDefaultScreenDevice();
        } catch (HeadlessException | AWTError | UnsatisfiedLinkError e) {
            throw new SourceException("There is no display for the window.\n" + withoutDisplay, e);
        }
        launch.showUntilClosed();
    }

    private @Nullable OpenRequest request() {
        if (lesson != null) {
            try {
                if (arguments.isGiven()) {
                    throw arguments.usage("A lesson has its own sources. Give --lesson or a SOURCE.");
                }
                return OpenRequest.ofLesson(lesson);
            } catch (IllegalArgumentException e) {
                throw arguments.usage(String.valueOf(e.getMessage()));
            }
        } else if (second != null) {
            return OpenRequest.of(arguments.spec(), arguments.parse(second));
        } else if (arguments.isGiven()) {
            return OpenRequest.of(arguments.spec());
        }
        return connect ? OpenRequest.of(SourceSpec.parse(WindowOptions.DEFAULT_SERVER)) : null;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"heapspy " + WindowOptions.version()};
        }
    }

    /** The original GCspy's tile sizes, or 0 for tiles that fit the window. */
    private int tileSize() {
        if (tiny) {
            return 4;
        }
        return small ? 8 : 0;
    }
}
