package org.heapspy.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A real JVM that runs {@code programs/Library.java}. */
public final class LibraryJvm implements AutoCloseable {
    public final Process process;
    private final Path jdk;

    /** Skips the test if the JDK does not take the options. */
    public LibraryJvm(Path jdk, Path folder, int loans, String... options) throws IOException {
        this.jdk = jdk;
        Path source = folder.resolve("Library.java");
        try (InputStream in = LibraryJvm.class.getResourceAsStream("/programs/Library.java")) {
            Files.copy(in, source, StandardCopyOption.REPLACE_EXISTING);
        }
        ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "--release", "8", "-Xlint:-options", source.toString());
        process = new ProcessBuilder(Stream.of(
                                List.of(jdk.resolve("bin/java").toString()),
                                List.of(options),
                                List.of("-cp", folder.toString(), "Library", Integer.toString(loans)))
                        .flatMap(List::stream)
                        .toList())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        assumeTrue(process.inputReader(UTF_8).lines().anyMatch("filled"::equals), "This JDK lacks an option.");
    }

    public static Path dump(Path folder, int loans) throws IOException {
        try (var jvm = new LibraryJvm(Jdks.OURS, folder, loans, "-Xmx256m")) {
            Path file = folder.resolve("library-" + loans + ".hprof");
            jvm.jcmd("GC.heap_dump", file.toString());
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
