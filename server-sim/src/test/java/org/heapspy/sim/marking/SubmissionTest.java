package org.heapspy.sim.marking;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.heapspy.source.SourceException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubmissionTest {
    @Test
    void theCollectorIsFoundAtAnyDepthBehindALinkAndNotInHiddenFolders(@TempDir Path folder)
            throws IOException, SourceException {
        Path mine = folder.resolve("ada/" + "deep/".repeat(15) + "Mine.java");
        for (Path file : List.of(mine, folder.resolve("ada/.history/Mine_1.java"))) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, "class Mine implements GarbageCollector {}");
        }
        Path link = Files.createSymbolicLink(folder.resolve("link"), folder.resolve("ada"));

        assertThat(new Submission("ada", link).collector()).isEqualTo(mine.toRealPath());
    }
}
