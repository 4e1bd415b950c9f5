package org.heapspy.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A real JVM that runs {@code programs/Library.java}. */
public final class LibraryJvm extends ProgramJvm {

    public LibraryJvm(Path jdk, Path folder, int loans, String... options) throws IOException {
        super(jdk, folder, "filled", List.of(), options, compiled("Library", 8, folder, Integer.toString(loans)));
    }

    public static Path dump(Path folder, int loans) throws IOException {
        try (var jvm = new LibraryJvm(Jdks.OURS, folder, loans, "-Xmx256m")) {
            Path file = folder.resolve("library-" + loans + ".hprof");
            assertThat(jvm.jcmd("GC.heap_dump", file.toString())).contains("created");
            return file;
        }
    }
}
