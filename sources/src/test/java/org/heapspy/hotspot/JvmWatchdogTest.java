package org.heapspy.hotspot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Collections;
import java.util.stream.Stream;
import org.heapspy.hotspot.live.JavaCommand;
import org.heapspy.hotspot.live.JvmObjectsSource;
import org.heapspy.hotspot.live.JvmSource;
import org.heapspy.hotspot.live.Sampling;
import org.heapspy.model.EventFilter;
import org.heapspy.model.GcCollection;
import org.heapspy.source.Control;
import org.heapspy.source.RunState;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.heapspy.testing.GuestJvm;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.PlantedJvm;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A JVM that a long VM safepoint would crash is watched, and never frozen. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class JvmWatchdogTest {
    private static final String UNLOCK = "-XX:+UnlockDiagnosticVMOptions";
    private static final String ABORT = "+AbortVMOnVMOperationTimeout";

    @TempDir
    Path folder;

    static Stream<Arguments> watchdogs() throws IOException {
        // The lowest byte of that timeout is 0.
        String handshake = "HandshakeTimeout=25600";
        return Stream.concat(
                GuestJvm.jdks().stream().map(jdk -> Arguments.of(jdk, ABORT, Sampling.FOR_WINDOW)),
                Stream.of(
                        Arguments.of(Jdks.OURS, ABORT, Sampling.NONE),
                        Arguments.of(Jdks.OURS, handshake, Sampling.FOR_WINDOW),
                        Arguments.of(Jdks.OURS, handshake, Sampling.NONE)));
    }

    @ParameterizedTest
    @MethodSource("watchdogs")
    void itIsNotFrozenCountedOrDumpedThoughOnlyTheJvmKnowsItsFlag(Path jdk, String flag, Sampling sampling)
            throws Exception {
        Path flags = Files.writeString(folder.resolve("flags"), "+UnlockDiagnosticVMOptions\n" + flag + "\n");
        String name = flag.replaceFirst("=.*", "");
        try (var jvm = new GuestJvm(jdk, folder, "-XX:Flags=" + flags);
                var source = new JvmSource(jvm.process.pid(), sampling, false)) {
            Files.delete(flags);
            Collected seen = Collected.watching(source);
            Control control = source.control().orElseThrow();
            seen.awaitFrames(1);

            control.setFilters(Collections.nCopies(seen.run.events().size(), new EventFilter(true, 0, true, 1)));
            control.pause();
            source.classCounter().orElseThrow().count(false);

            eventually(() -> assertThat(seen.warnings)
                    .allMatch(warning -> warning.name(0).contains(name))
                    .extracting(Warning::kind)
                    .containsExactlyInAnyOrder(Warning.Kind.CANNOT_PAUSE, Warning.Kind.CLASS_COUNT_FAILED));
            assertThatThrownBy(() -> source.heapDumper().orElseThrow().dump(folder.resolve("dump")))
                    .hasMessageContaining(name);
            assertWatchedOnly(seen, control, name);
            assertThat(jvm.logOutputs()).contains("heapspy-jvm").doesNotContain("gate-");
        }
    }

    @Test
    void itsObjectsAreRefusedWithNoAdviceToDumpIt() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, UNLOCK + " -XX:" + ABORT + " -XX:+UseZGC")) {
            assertThatThrownBy(() -> Collected.from(new JvmObjectsSource(jvm.process.pid(), Duration.ofMinutes(1))))
                    .hasMessageContaining(ABORT)
                    .hasMessageNotContaining("heap_dump");
        }
    }

    @Test
    void aTimeoutOnTheWayToASafepointIsNoObstacle() throws Exception {
        try (var jvm =
                new PlantedJvm(Jdks.OURS, folder, UNLOCK + " -XX:+SafepointTimeout -XX:+AbortVMOnSafepointTimeout")) {
            assertThat(Collected.from(new JvmObjectsSource(jvm.process.pid(), Duration.ofMinutes(1)))
                            .last()
                            .objects()
                            .graph()
                            .size())
                    .isPositive();
        }
    }

    /** The script stands in for a runtime with options of its own, and for a JDK that is yet to come. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "set -- " + UNLOCK + " -XX:" + ABORT + " \"$@\" | -Dunused | " + ABORT,
                ": | -XX:HandshakeTimeout=25600 | HandshakeTimeout",
                "[ \"$2\" = -version ] && echo 'openjdk version \"99\"' && exit | -Dunused | only JDKs up to"
            })
    void aProgramThatIsToStartPausedGetsNoGates(String script, String option, String reason) throws Exception {
        Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\n" + script + "\nexec " + Jdks.OURS + "/bin/java \"$@\"\n");
        Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
        var command = new JavaCommand(GuestJvm.command(folder, folder, UNLOCK, option));
        try (var source = JvmSource.of(command, Sampling.FOR_WINDOW, true)) {
            Collected seen = Collected.watching(source);

            assertWatchedOnly(seen, source.control().orElseThrow(), reason);
            assertThat(seen.warnings).extracting(Warning::kind).contains(Warning.Kind.CANNOT_PAUSE);
            assertThat(Path.of("/proc/" + command.process().orElseThrow().pid(), "cmdline"))
                    .content()
                    .contains("heapspy-jvm")
                    .doesNotContain("gate-");
        } finally {
            command.process().ifPresent(Process::destroyForcibly);
        }
    }

    private static void assertWatchedOnly(Collected seen, Control control, String reason) {
        eventually(() -> assertThat(seen.reports(GcCollection.class)).hasSizeGreaterThan(2));
        assertThat(control.obstacle()).contains(reason);
        assertThat(control.state()).isEqualTo(RunState.RUNNING);
    }
}
