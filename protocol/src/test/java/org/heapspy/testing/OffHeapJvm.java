package org.heapspy.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real JVM that runs one mode of {@code programs/OffHeap.java}. */
public final class OffHeapJvm implements AutoCloseable {
    public final Process process;
    public final String source;
    private final Path jdk;

    /** Skips the test if the JDK lacks the collector. */
    public OffHeapJvm(Path jdk, Path folder, String mode, String... options) throws IOException {
        this.jdk = jdk;
        Jdks.compile("OffHeap", folder);
        List<String> line =
                new ArrayList<>(List.of(jdk.resolve("bin/java").toString(), "-Xmx128m", "-XX:MaxDirectMemorySize=1g"));
        line.addAll(List.of(options));
        line.addAll(List.of("-cp", folder.toString(), "OffHeap", mode));
        process = Jdks.start(line, folder, "ready");
        source = "pid:" + process.pid();
    }

    public Path proc() {
        return Path.of("/proc", Long.toString(process.pid()));
    }

    public String jcmd(String... command) {
        return Jdks.jcmd(jdk, process.pid(), command);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
