package org.heapspy.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real JVM that runs {@code programs/Library.java}. */
public final class LibraryJvm implements AutoCloseable {
    public final Process process;
    private final Path jdk;

    /** Skips the test if the JDK lacks the collector. */
    public LibraryJvm(Path jdk, Path folder, int loans, String... options) throws IOException {
        this.jdk = jdk;
        Jdks.compile("Library", folder);
        List<String> line = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
        line.addAll(List.of(options));
        line.addAll(List.of("-cp", folder.toString(), "Library", Integer.toString(loans)));
        process = Jdks.start(line, folder, "filled");
    }

    public static Path dump(Path folder, int loans) throws IOException {
        try (var jvm = new LibraryJvm(Jdks.OURS, folder, loans, "-Xmx256m")) {
            Path file = folder.resolve("library-" + loans + ".hprof");
            assertThat(jvm.jcmd("GC.heap_dump", file.toString())).contains("created");
            return file;
        }
    }

    public String jcmd(String... command) {
        return Jdks.jcmd(jdk, process.pid(), command);
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
