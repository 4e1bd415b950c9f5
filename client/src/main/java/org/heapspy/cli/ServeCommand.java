package org.heapspy.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.heapspy.model.Run;
import org.heapspy.open.SourceServer;
import org.heapspy.open.SourceSpec;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.ForwardingSink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "serve",
        description = {
            "Serve any source over the GCspy protocol, to one client at a time.",
            "For a file, the server waits for a client, replays the file at its recorded pace, and then exits."
        })
final class ServeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private final SourceArguments arguments = new SourceArguments();

    @Option(
            names = {"--port", "-port"},
            paramLabel = "PORT",
            description = "The port to listen on, or 0 for any free port. Default: 3000.")
    private int port = 3000;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "The address to listen on. Default: loopback. Whoever can connect can pause the source.")
    private InetAddress bind = InetAddress.getLoopbackAddress();

    @Option(
            names = {"--wait", "-wait"},
            description = "Keep a live source paused until the first client connects.")
    private boolean waitForClient;

    @Option(
            names = {"--delay", "-delay"},
            paramLabel = "MS",
            description = "The time between safepoints.")
    private @Nullable Integer delayMs;

    @Option(
            names = {"--compensate", "-compensate"},
            description = "When replaying, skip the time that the recorded server spent gathering data.")
    private boolean compensate;

    @Option(
            names = {"--verbose", "-verbose"},
            description = "Print each safepoint to standard error.")
    private boolean verbose;

    @Option(names = "-input", paramLabel = "FILE", description = "The file to serve, in GCspy's original syntax.")
    private @Nullable Path input;

    ServeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws SourceException {
        Optional.ofNullable(input).ifPresent(arguments::useFile);
        if (port < 0 || port > 65_535 || (delayMs != null && delayMs < 0)) {
            throw arguments.usage("--port is from 0 to 65535, and --delay is not negative.");
        }
        SourceSpec spec = arguments.spec();
        long limit = arguments.count(Long.MAX_VALUE);
        Source source = spec.openForWindow(waitForClient && spec.isVm());
        try {
            SourceServer server = SourceServer.listen(
                    new InetSocketAddress(bind, port),
                    spec,
                    source,
                    new SourceServer.Pacing(waitForClient, delayMs, compensate));
            Threads.onExit(server::close);
            var announcer = new Announcer(server);
            new SourceRunner(
                            source,
                            limit,
                            terminal,
                            false,
                            AnalysedRun.streamed(
                                    verbose ? new VerboseSink(terminal, announcer) : announcer,
                                    AnalysedRun.Part.DERIVED_STREAMS))
                    .run(outcome -> server.close());
        } catch (IOException e) {
            throw new SourceException(
                    "Cannot listen on " + bind.getHostAddress() + ":" + port + " (" + e.getMessage()
                            + "). Choose another with --port or --bind.",
                    e);
        }
        return 0;
    }

    private final class Announcer extends ForwardingSink {
        private final SourceServer server;

        Announcer(SourceServer server) {
            super(server);
            this.server = server;
        }

        @Override
        public void begin(Run run) {

            super.begin(run);
            new PrintWriter(terminal.out(), true).println("listening on " + server.address());
        }
    }
}
