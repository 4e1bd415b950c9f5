package org.heapspy.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Other people's files, which are not part of the project and may lie in a folder beside it. */
public final class SharedFiles {
    private static final Path FOLDER = Path.of("../../shared");

    private SharedFiles() {}

    /** Skips the test if the name's first folder is not there. Any other missing file is a mistake in the test. */
    public static Path get(String name) {
        assumeTrue(
                Files.exists(FOLDER.resolve(Path.of(name).getName(0))),
                "Other people's files are not part of the project.");
        assertThat(FOLDER.resolve(name)).exists();
        return FOLDER.resolve(name);
    }
}
