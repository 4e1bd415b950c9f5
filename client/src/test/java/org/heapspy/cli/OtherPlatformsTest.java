package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.util.List;
import org.heapspy.open.SourceSpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OtherPlatformsTest {
    @Test
    void onWindowsSourcesWithAColonAreNoFiles() throws IOException {
        try (FileSystem windows = Jimfs.newFileSystem(Configuration.windows())) {
            assertThat(SourceSpec.parse("sim:semispace", windows)).isInstanceOf(SourceSpec.Simulated.class);
            assertThat(SourceSpec.parse("localhost:3000", windows).text()).isEqualTo("localhost:3000");
            assertThat(SourceSpec.parse("pid:1", windows)).isEqualTo(new SourceSpec.Jvm(1));
            assertThat(SourceSpec.parse("C:\\logs\\gc.log", windows).title()).isEqualTo("gc.log");
            assertThat(SourceSpec.parse("C:\\", windows).title()).isEqualTo("C:\\");
            assertThatThrownBy(() -> SourceSpec.parse("gc?.log", windows))
                    .hasMessageContaining("cannot be the name of a file");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theFilesOfARotatedLogAreOneArgument(boolean windows) throws IOException {
        try (FileSystem files = Jimfs.newFileSystem(windows ? Configuration.windows() : Configuration.osX())) {
            List<String> names = List.of("gc.log.0", "gc.log.1", "gc.log.2.current");
            for (int id = 0; id < names.size(); id++) {
                Files.writeString(
                        files.getPath(names.get(id)),
                        "[" + id + ".500s][info][gc] GC(" + id
                                + ") Pause Young (Allocation Failure) 6M->2M(64M) 1.500ms\n");
            }
            assertThat(RotatedArguments.joined(
                            new String[] {"sim:semispace", "gc.log.0", "gc.log.1", "gc.log.2.current", "--pause"},
                            files))
                    .containsExactly("sim:semispace", "gc.log", "--pause");
            assertThat(RotatedArguments.joined(new String[] {"gc.log.0", "gc.log.1"}, files))
                    .containsExactly("gc.log.0", "gc.log.1");
        }
    }
}
