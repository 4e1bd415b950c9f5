package org.heapspy.testing;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.opentest4j.TestAbortedException;

/** A fixture that is broken must fail its tests, and not skip them. */
class StartFailureTest {
    @TempDir
    Path folder;

    interface Fixture {
        void start(Path folder, String option) throws Exception;
    }

    static Stream<Named<Fixture>> fixtures() {
        return Stream.of(
                Named.of("Planted", (folder, option) -> new PlantedJvm(Jdks.OURS, folder, option).close()),
                Named.of("Library", (folder, option) -> new LibraryJvm(Jdks.OURS, folder, 1, option).close()),
                Named.of("Guest", (folder, option) -> new GuestJvm(Jdks.OURS, folder, option).close()),
                Named.of("Load", (folder, option) -> Jdks.runLoad(Jdks.OURS, folder, option, "1 1")));
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void aJvmThatDoesNotStartFailsTheTestWithWhatItPrinted(Fixture fixture) {
        assertThatThrownBy(() -> fixture.start(folder, "-XX:+UseNoSuchGC"))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("Unrecognized VM option 'UseNoSuchGC'");
    }

    @Test
    void aJdkThatWasBuiltWithoutTheCollectorSkipsTheTest() {
        assertThatThrownBy(() -> Jdks.skipIfCollectorIsMissing(
                        "Error occurred during initialization of VM\nOption -XX:+UseShenandoahGC not supported\n"))
                .isInstanceOf(TestAbortedException.class);
    }
}
