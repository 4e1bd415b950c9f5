package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.connection.GcspyConnection;
import org.heapspy.file.FileSource;
import org.heapspy.source.RunState;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.heapspy.testing.GuestJvm;
import org.heapspy.testing.UnforgivingServer;
import org.heapspy.testing.Waiting;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Whatever a terminal or an IDE does to heapspy, the JVM runs on. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class JvmSafetyTest {
    /** More are tried with {@code -Dkills=200}. */
    private static final int KILLS = Integer.getInteger("kills", 9);

    @TempDir
    Path folder;

    @Test
    @Timeout(3600)
    void killingTheWholeGroupAtAnyMomentLeavesTheJvmRunning() throws Exception {
        var random = new Random(1);
        try (var guest = new GuestJvm(GuestJvm.OUR_JDK, folder, "-XX:+UseG1GC")) {
            for (int kill = 0; kill < KILLS; kill++) {
                Process server = serve(guest);
                try (var client = new GcspyConnection(Processes.addressOf(server), true)) {
                    Collected seen = Collected.watching(client);
                    if (kill % 3 > 0) {
                        eventually(() -> assertThat(seen.state).isEqualTo(RunState.PAUSED));
                        IntStream.range(0, 50)
                                .forEach(step -> client.control().orElseThrow().step());
                    }
                    if (kill % 3 == 2) {
                        server.destroy();
                    }
                    Thread.sleep(random.nextInt(400));
                    signal("KILL", -server.pid());
                    Waiting.exitStatusOf(server);
                    guest.assertCollecting();
                }
            }
            assertThat(guest.logOutputs()).contains("own.log");
            eventually(() -> assertThat(jvmFolders()).isEmpty());
        }
    }

    @Test
    void aKillAsSoonAsThereIsAFolderLeavesNone() throws Exception {
        try (var guest = new GuestJvm(GuestJvm.OUR_JDK, folder)) {
            Process server = serve(guest);
            while (jvmFolders().length == 0 && server.isAlive()) {
                Thread.onSpinWait();
            }
            server.destroyForcibly();

            assertThat(Waiting.exitStatusOf(server)).isEqualTo(137);
            eventually(() -> assertThat(jvmFolders()).isEmpty());
        }
    }

    @Test
    void theNextHeapspyRemovesTheFoldersOfTheDeadAndNoOthers() throws Exception {
        try (var guest = new GuestJvm(GuestJvm.OUR_JDK, folder)) {
            Process server = serve(guest);
            Processes.addressOf(server);
            killWithItsCleanup(server);
            // So looks the folder of a heapspy in another container.
            Path locked = Files.createDirectory(folder.resolve("tmp/heapspy-jvm-" + server.pid() + "-1"));
            try (var lock = new FileOutputStream(locked.resolve("lock").toFile())) {
                lock.getChannel().lock();
                assertThat(jvmFolders()).hasSize(2);

                assertThat(Processes.start(folder, List.of(), List.of("info", "pid:" + guest.process.pid()))
                                .waitFor())
                        .isZero();

                assertThat(jvmFolders()).containsExactly(locked.getFileName().toString());
                assertThat(guest.logOutputs()).doesNotContain("heapspy-jvm");
            }
        }
    }

    @Test
    void aGateThatTheJvmOpensAfterOurDeathDoesNotFreezeIt() throws Exception {
        try (var guest = new GuestJvm(GuestJvm.OUR_JDK, folder, "-XX:+UseG1GC")) {
            Process server = serve(guest);
            try (var client = new GcspyConnection(Processes.addressOf(server), true)) {
                Collected seen = Collected.watching(client);
                eventually(() -> assertThat(seen.state).isEqualTo(RunState.PAUSED));
                killWithItsCleanup(server);
            }
            // This is what a command that was still queued does: it opens a gate that the JVM does not have yet.
            Path gate;
            try (Stream<Path> left = Files.walk(folder.resolve("tmp"))) {
                gate = left.filter(file -> file.endsWith("gate-0")).findFirst().orElseThrow();
            }
            Process late = new ProcessBuilder(
                            GuestJvm.OUR_JDK + "/bin/jcmd",
                            Long.toString(guest.process.pid()),
                            "VM.log",
                            "output=" + gate.resolveSibling("./gate-0"),
                            "output_options=filecount=0",
                            "what=vmoperation=debug")
                    .start();
            assertThat(late.waitFor(20, TimeUnit.SECONDS)).isTrue();
            guest.assertCollecting();
        }
    }

    @Test
    void suspendingLetsTheJvmGoAndContinuingFreezesItAgain() throws Exception {
        try (var guest = new GuestJvm(GuestJvm.OUR_JDK, folder, "-XX:+UseG1GC")) {
            Process shell = Processes.start(folder, JOB, List.of("serve", "pid:" + guest.process.pid(), "--port", "0"));
            try (var client = new GcspyConnection(Processes.addressOf(shell), true)) {
                long job = shell.children().findFirst().orElseThrow().pid();
                Collected seen = Collected.watching(client);
                eventually(() -> assertThat(seen.state).isEqualTo(RunState.PAUSED));
                for (int time = 0; time < 2; time++) {
                    eventually(guest::assertFrozen);
                    suspend(job);
                    guest.assertCollecting();
                    assertThat(guest.logOutputs()).doesNotContain("gate-");
                    signal("CONT", -job);
                }
                eventually(guest::assertFrozen);
                assertThat(guest.output()).as("complaints of the JVM").isEmpty();
            } finally {
                end(shell);
            }
        }
    }

    @Test
    void aSignalThatHeapspyCannotCatchLetsTheJvmGoToo() throws Exception {
        try (var guest = new GuestJvm(GuestJvm.OUR_JDK, folder, "-XX:+UseG1GC")) {
            Process server = serve(guest);
            try (var client = new GcspyConnection(Processes.addressOf(server), true)) {
                Collected seen = Collected.watching(client);
                eventually(() -> assertThat(seen.state).isEqualTo(RunState.PAUSED));
                eventually(guest::assertFrozen);

                signal("STOP", -server.pid());
                guest.assertCollecting();

                signal("CONT", -server.pid());
                eventually(guest::assertFrozen);
                assertThat(guest.output()).as("complaints of the JVM").isEmpty();
            } finally {
                server.destroyForcibly();
            }
        }
    }

    @Test
    void suspendingLetsAServersVmGoAndTheRecordingSaysWhatIsMissing() throws Exception {
        try (var vm = new UnforgivingServer(50_000)) {
            Process shell =
                    Processes.start(folder, JOB, List.of("record", vm.address().toString(), "-o", "run"));
            try {
                eventually(() ->
                        assertThat(folder.resolve("run").toFile().length()).isGreaterThan(10_000));
                ProcessHandle job = shell.children().findFirst().orElseThrow();
                suspend(job.pid());
                long before = vm.safepoints.get();
                eventually(() -> assertThat(vm.safepoints.get()).isGreaterThan(before + 1000));
                long recorded = Files.size(folder.resolve("run"));
                signal("CONT", -job.pid());
                eventually(() ->
                        assertThat(folder.resolve("run").toFile().length()).isGreaterThan(recorded + 10_000));
                job.destroy();
                vm.assertLeftRunning();
                assertThat(Collected.from(new FileSource(folder.resolve("run"))).warnings)
                        .anyMatch(warning -> warning.kind() == Warning.Kind.RAN_WHILE_SUSPENDED);
            } finally {
                end(shell);
            }
        }
    }

    /** A shell with job control, since the system does not stop a process group that has none. */
    private static final List<String> JOB = List.of("bash", "-c", "set -m; \"$@\" & read -r", "bash");

    private Process serve(GuestJvm guest) throws IOException {
        return Processes.start(
                folder, List.of("setsid"), List.of("serve", "pid:" + guest.process.pid(), "--port", "0"));
    }

    private String[] jvmFolders() {
        return folder.resolve("tmp").toFile().list((parent, name) -> name.startsWith("heapspy-jvm-"));
    }

    private static void killWithItsCleanup(Process server) throws Exception {
        server.children().forEach(ProcessHandle::destroyForcibly);
        signal("KILL", -server.pid());
        Waiting.exitStatusOf(server);
    }

    private static void suspend(long job) throws Exception {
        signal("TSTP", -job);
        eventually(
                () -> assertThat(Path.of("/proc/" + job + "/status")).content().contains("T (stopped)"));
    }

    private static void end(Process shell) {
        shell.children().forEach(ProcessHandle::destroyForcibly);
        shell.destroyForcibly();
    }

    private static void signal(String name, long receiver) throws Exception {
        new ProcessBuilder("bash", "-c", "kill -s " + name + " -- " + receiver)
                .start()
                .waitFor();
    }
}
