package org.heapspy.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real JVM that runs {@link Planted}, and keeps a GC log of its own. */
public final class PlantedJvm implements AutoCloseable {
    public final Process process;
    public final Path log;
    private final Path jdk;

    /** Skips the test if the JDK lacks the collector. */
    public PlantedJvm(Path jdk, Path folder, String options) throws IOException {
        this.jdk = jdk;
        log = folder.resolve("own.log");
        List<String> line = new ArrayList<>(List.of(
                jdk.resolve("bin/java").toString(),
                "-Xmx64m",
                // Or the buffers of its idle threads would fill eden.
                "-XX:TLABSize=16k",
                "-Xlog:gc*,gc+heap=debug,gc+heap+region=trace:file=\"" + log + "\"::filecount=0"));
        line.addAll(List.of(options.split(" ")));
        line.addAll(List.of("-cp", Jdks.placeOf(Planted.class), Planted.class.getName()));
        process = Jdks.start(line, folder, "done");
    }

    public void tell(String command) throws IOException {
        process.outputWriter(UTF_8).append(command).append('\n').flush();
        assertThat(process.inputReader(UTF_8).lines().anyMatch("done"::equals))
                .as("The JVM answers")
                .isTrue();
    }

    public String jcmd(String... command) {
        return Jdks.jcmd(jdk, process.pid(), command);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
