package org.heapspy.hotspot.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.heapspy.testing.Collected;
import org.heapspy.testing.GuestJvm;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A system with no procfs is played by naming one that does not exist. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class AttachCheckTest {
    @TempDir
    Path folder;

    @Test
    void withoutProcfsTheFileOfADeadJvmIsNoProofOfAJvm() throws Exception {
        byte[] counters;
        try (var jvm = new GuestJvm(GuestJvm.OUR_JDK, folder)) {
            JvmProcess target = withoutProcfs(jvm.process);
            assertThat(AttachCheck.now(target)).isEmpty();
            counters = Files.readAllBytes(target.counterFile().orElseThrow());
            long started = PerfCounters.read(target.counterFile().orElseThrow()).number("sun.rt.createVmBeginTime");
            eventually(() -> assertThat(System.currentTimeMillis()).isGreaterThan(started + 3500));
        }
        Process heir = new ProcessBuilder("cat").start();
        Path users = Files.createTempDirectory("hsperfdata_");
        Path stale = Files.write(users.resolve(Long.toString(heir.pid())), counters);
        try {
            assertThat(AttachCheck.now(withoutProcfs(heir))).contains(AttachCheck.Obstacle.NO_COUNTERS);
            assertThat(RunningJvm.all()).noneMatch(jvm -> jvm.pid() == heir.pid());
        } finally {
            heir.destroy();
            Files.delete(stale);
            Files.delete(users);
        }
    }

    @Test
    void withoutProcfsAJvmThatRefusesAttachingIsKnownByItsCounters() throws Exception {
        try (var jvm = new GuestJvm(GuestJvm.OUR_JDK, folder, "-XX:+DisableAttachMechanism")) {
            assertThat(AttachCheck.now(withoutProcfs(jvm.process))).contains(AttachCheck.Obstacle.DISABLED);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-XX:+DisableAttachMechanism", "@FILE", "-XX:VMOptionsFile=FILE"})
    void aJvmWithNoCountersThatRefusesAttachingGetsNoSignal(String option) throws Exception {
        Path file = Files.writeString(folder.resolve("options"), "-Dnote='a b'\n-XX:+DisableAttachMechanism\n");
        try (var jvm =
                new GuestJvm(GuestJvm.OUR_JDK, folder, "-XX:-UsePerfData", option.replace("FILE", file.toString()))) {
            assertThatThrownBy(() -> Collected.from(new JvmSource(jvm.process.pid(), Sampling.NONE, false)))
                    .hasMessageContaining("runs with -XX:+DisableAttachMechanism");
            jvm.assertRunning();
            assertThat(jvm.output()).as("a dump of its threads").isEmpty();
        }
    }

    @Test
    void theProgramsOwnArgumentsAndCommentsAreNoOptions() throws IOException {
        Files.writeString(folder.resolve("args"), "# -Xlog:async\n-cp 'my app.jar' -XX:+UseShenandoahGC\n");
        JvmOptions options = JvmOptions.of(
                List.of("@args", "Main", "-Xlog:async"), Map.of("_JAVA_OPTIONS", "-Xrs"), folder::resolve);
        assertThat(options)
                .isEqualTo(new JvmOptions(List.of("-cp", "my app.jar", "-XX:+UseShenandoahGC", "-Xrs"), "Main"));
    }

    private JvmProcess withoutProcfs(Process process) {
        return new JvmProcess(process.toHandle(), folder.resolve("no procfs"));
    }
}
