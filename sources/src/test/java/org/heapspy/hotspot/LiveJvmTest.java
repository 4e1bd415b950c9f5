package org.heapspy.hotspot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.heapspy.testing.Waiting.eventually;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.heapspy.hotspot.live.JavaCommand;
import org.heapspy.hotspot.live.JvmSource;
import org.heapspy.hotspot.live.RunningJvm;
import org.heapspy.hotspot.live.Sampling;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Report;
import org.heapspy.model.RunTraits;
import org.heapspy.source.Control;
import org.heapspy.source.RunState;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Guest;
import org.heapspy.testing.GuestJvm;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
@Tag("slow")
class LiveJvmTest {
    @TempDir
    Path folder;

    static Stream<Arguments> jvms() throws IOException {
        return GuestJvm.jdks().stream()
                .flatMap(jdk -> Stream.of("G1", "Parallel", "Serial", "Shenandoah", "Z")
                        .map(collector -> Arguments.of(jdk, collector)));
    }

    @ParameterizedTest
    @MethodSource("jvms")
    void eachStepIsOneSafepointOfTheJvmsOwnLog(Path jdk, String collector) throws Exception {
        String flag = "-XX:+Use" + collector + "GC";
        try (var jvm = new GuestJvm(
                        jdk,
                        folder,
                        flag,
                        "-Xlog:gc,gc+phases,safepoint:file=\"" + folder.resolve("stops.log") + "\"::filecount=0",
                        Gc.SAMPLING_FLAGS.get(0),
                        collector.equals("Shenandoah") ? Gc.SAMPLING_FLAGS.get(1) : "-Dunused");
                var source = new JvmSource(jvm.process.pid(), Sampling.NONE, true)) {
            Collected seen = Collected.watching(source);
            awaitStop(seen, source, 0);
            int unseen = jvm.pauses().size() - pauses(seen).size();
            long stopsBefore = safepointsWithPauses();
            for (int step = 1; step <= 20; step++) {
                int before = pauses(seen).size();
                source.control().orElseThrow().step();
                awaitStop(seen, source, before);
                jvm.assertFrozen();
                assertThat(safepointsWithPauses()).isEqualTo(stopsBefore + step);
                List<String> logged = jvm.pauses();
                eventually(() -> assertThat(pauses(seen)).isEqualTo(logged.subList(unseen, logged.size())));
            }
            assertThat(seen.run.facts())
                    .containsEntry("Collector", Gc.named(collector).title())
                    .containsEntry("Heap limit", "64 MB")
                    .containsEntry("Connection", "attached");
            assertThat(seen.run.traits().tiles() == RunTraits.TileMeaning.PROPORTIONAL)
                    .isEqualTo(collector.equals("Z"));
            assertThat(seen.reports(GcCollection.class)).isNotEmpty();
            assertThat(HeapUse.of(seen.last()).used()).isBetween(1L << 19, 64L << 20);
            source.close();
            jvm.assertRunning();
            assertThat(jvm.logOutputs()).contains("own.log").doesNotContain("heapspy-jvm");
            assertThat(seen.warnings).isEmpty();
            assertThat(logFolders()).isEmpty();
        }
    }

    @Test
    void onlyAPausedJvmHasGatesAndQuickStepsAllCount() throws Exception {
        try (var jvm = g1();
                var source = new JvmSource(jvm.process.pid(), Sampling.NONE, false)) {
            Collected seen = Collected.watching(source);
            Control control = source.control().orElseThrow();
            seen.awaitFrames(2);
            assertThat(jvm.logOutputs()).contains("heapspy-jvm").doesNotContain("gate-");
            control.pause();
            int before = awaitStop(seen, source, 0);
            IntStream.range(0, 10).forEach(step -> control.step());
            assertThat(awaitStop(seen, source, before + 9)).isEqualTo(before + 10);
            control.resume();
            jvm.assertRunning();
            eventually(
                    () -> assertThat(jvm.logOutputs()).contains("heapspy-jvm").doesNotContain("gate-"));
            control.setFilters(Collections.nCopies(seen.run.events().size(), new EventFilter(true, 0, true, 1)));
            awaitStop(seen, source, before + 10);
            jvm.assertFrozen();
        }
    }

    @Test
    void classesAreCountedWithAndWithoutAFullCollection() throws Exception {
        try (var jvm = g1();
                var source = new JvmSource(jvm.process.pid(), Sampling.NONE, false)) {
            Collected seen = Collected.watching(source);
            for (boolean liveOnly : List.of(false, true)) {
                source.classCounter().orElseThrow().count(liveOnly);
                eventually(() -> assertThat(seen.reports(Report.Classes.class)).hasSize(liveOnly ? 2 : 1));
                assertThat(Files.readString(folder.resolve("own.log")).contains("Pause Full"))
                        .isEqualTo(liveOnly);
            }
            assertThat(seen.reports(Report.Classes.class))
                    .allSatisfy(sample -> assertThat(sample.rows())
                            .extracting(Report.ClassRow::name, Report.ClassRow::instances)
                            .contains(tuple(Guest.class.getName() + "$Marker", (long) Guest.MARKERS)));
            assertThat(RunningJvm.all())
                    .extracting(RunningJvm::pid, RunningJvm::shortName, RunningJvm::gc)
                    .contains(tuple(jvm.process.pid(), "Guest", Gc.G1));
        }
    }

    @Test
    void asynchronousLoggingIsWatchedAndNotFrozen() throws Exception {
        try (var jvm = g1("-Xlog:async");
                var source = new JvmSource(jvm.process.pid(), Sampling.NONE, true)) {
            Collected seen = Collected.watching(source);
            seen.awaitFrames(4);
            source.control().orElseThrow().pause();
            assertThat(source.control().orElseThrow().obstacle()).contains("-Xlog:async");
            assertThat(source.control().orElseThrow().state()).isEqualTo(RunState.RUNNING);
        }
    }

    @Test
    void aJvmThatDiesWhileFrozenEndsTheSourceInGoodOrder() throws Exception {
        try (var jvm = g1();
                var source = new JvmSource(jvm.process.pid(), Sampling.NONE, true)) {
            Collected seen = Collected.watching(source);
            awaitStop(seen, source, 0);
            jvm.close();
            seen.awaitEnd();
            assertThat(seen.failure).isNull();
            assertThat(seen.reports).contains(new Report.Status(Report.ProgramState.ENDED));
            assertThat(logFolders()).isEmpty();
        }
    }

    @Test
    void whatCannotBeAttachedIsNamedAndLeftAlive() throws Exception {
        Process other = new ProcessBuilder("cat").start();
        try (var closed = g1("-XX:+DisableAttachMechanism")) {
            assertThatThrownBy(() -> Collected.from(new JvmSource(other.pid(), Sampling.NONE, false)))
                    .hasMessageContaining("is not a");
            assertThatThrownBy(() -> Collected.from(new JvmSource(closed.process.pid(), Sampling.NONE, false)))
                    .hasMessageContaining("DisableAttachMechanism");
            assertThatThrownBy(() -> Collected.from(new JvmSource(0, Sampling.NONE, false)))
                    .hasMessageContaining("no process 0");
            assertThatThrownBy(() ->
                            Collected.from(new JvmSource(ProcessHandle.current().pid(), Sampling.NONE, false)))
                    .hasMessageContaining("heapspy itself");
            assertThat(other.isAlive()).isTrue();
            closed.assertRunning();
            assertThat(logFolders()).isEmpty();
        } finally {
            other.destroy();
        }
    }

    static List<Path> jdks() throws IOException {
        return GuestJvm.jdks();
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void optionsInAFileCountAsTheJvmCountsThem(Path jdk) throws Exception {
        Path options = Files.writeString(folder.resolve("options"), "-Xlog:disable -Xlog:async -Dpassword=hunter2");
        var command = new JavaCommand(GuestJvm.command(jdk, folder, "@" + options, "-Dtoken=two words"));
        try (var launched = JvmSource.of(command, Sampling.NONE, true)) {
            Collected seen = Collected.watching(launched);
            seen.awaitFrames(4);
            assertThat(launched.control().orElseThrow().obstacle()).contains("-Xlog:async");
            assertThat(seen.run.facts().get("Program"))
                    .contains("-Dtoken=**** -cp")
                    .endsWith(" ****");
            try (var attached = JvmSource.of(command, Sampling.NONE, true)) {
                Collected.watching(attached).awaitFrames(4);
                assertThat(attached.control().orElseThrow().obstacle()).contains("-Xlog:async");
            }
        } finally {
            command.process().ifPresent(Process::destroyForcibly);
        }
    }

    @Test
    void aJvmThatHasEndedIsNotRunningThoughItsParentHasNotNoticed() throws Exception {
        List<String> line = new ArrayList<>(List.of("sh", "-c", "exec 3<&0; \"$@\" <&3 & exec sleep 100", "sh"));
        line.addAll(GuestJvm.command(GuestJvm.OUR_JDK, folder));
        try (var parent = new GuestJvm(line, GuestJvm.OUR_JDK, folder)) {
            ProcessHandle jvm = parent.process.children().findFirst().orElseThrow();
            Collected seen = Collected.watching(new JvmSource(jvm.pid(), Sampling.NONE, false));
            seen.awaitFrames(1);
            jvm.destroyForcibly();
            seen.awaitEnd();
            assertThat(seen.reports).contains(new Report.Status(Report.ProgramState.ENDED));
        }
    }

    @Test
    void rootStepsTheJvmOfAnotherUser() throws Exception {
        assumeTrue("root".equals(System.getProperty("user.name")), "Only root may.");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        Jdks.compile("Load", folder);
        Process jvm = new ProcessBuilder(
                        "setpriv",
                        "--reuid=65534",
                        "--regid=65534",
                        "--clear-groups",
                        Jdks.OURS + "/bin/java",
                        "-Xmx64m",
                        "Load",
                        "4",
                        "100000000")
                .directory(folder.toFile())
                .start();
        try (var source = new JvmSource(jvm.pid(), Sampling.NONE, true)) {
            Collected seen = Collected.watching(source);
            int before = awaitStop(seen, source, 0);
            source.control().orElseThrow().step();
            assertThat(awaitStop(seen, source, before)).isEqualTo(before + 1);
            jvm.destroyForcibly();
            seen.awaitEnd();
            assertThat(logFolders()).isEmpty();
        } finally {
            jvm.destroy();
        }
    }

    /** With --mount, the JVM looks as it does to a sidecar: in the same PID namespace, but with another /tmp. */
    @ParameterizedTest
    @ValueSource(strings = {"--pid", "--mount"})
    void aJvmInAContainerIsFrozenSteppedAndLeftRunning(String namespace) throws Exception {
        Programs.requireNamespaces("--pid", "--fork", "--mount-proc");
        Files.createDirectory(folder.resolve("classes"));
        // The test's own files may lie in the /tmp that is hidden, so they are put back.
        String script =
                "mount --bind \"$0\" /mnt && mount --bind \"$1\" /mnt/classes && mount -t tmpfs none /tmp && mkdir -p \"$0\" \"$1\""
                        + " && mount --bind /mnt \"$0\" && mount --bind /mnt/classes \"$1\" && shift && cd /proc && exec \"$@\"";
        List<String> container = List.of(
                "unshare",
                namespace,
                "--fork",
                "--kill-child",
                "--mount-proc",
                "sh",
                "-c",
                script,
                folder.toString(),
                Path.of(Jdks.placeOf(Guest.class)).getParent().toString());
        try (var jvm = new GuestJvm(
                Stream.concat(container.stream(), GuestJvm.command(GuestJvm.OUR_JDK, folder).stream())
                        .toList(),
                GuestJvm.OUR_JDK,
                folder)) {
            long pid = jvm.process.children().findFirst().orElseThrow().pid();
            try (var source = new JvmSource(pid, Sampling.NONE, true)) {
                Collected seen = Collected.watching(source);
                Control control = source.control().orElseThrow();
                for (int step = 0; step < 5; step++) {
                    eventually(() ->
                            assertThat(control.state()).as("%s", seen.warnings).isEqualTo(RunState.PAUSED));
                    jvm.assertFrozen();
                    int pauses = jvm.pauses().size();
                    control.step();
                    eventually(() -> assertThat(control.state()).isEqualTo(RunState.PAUSED));
                    assertThat(jvm.pauses()).hasSizeGreaterThan(pauses);
                }
            }
            jvm.assertRunning();
            // A killed JVM that had this number may have left a socket there, but ours would be a link.
            assertThat(Files.isSymbolicLink(Path.of("/tmp/.java_pid" + pid))).isFalse();
        }
    }

    /** With 2,048 regions, each collection logs 400 KB, and the log is rotated at each MB. */
    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void noCollectionIsLostAsTheLogIsRotated(int jdk) throws Exception {
        try (var jvm = new GuestJvm(
                        Jdks.of(jdk), folder, "-XX:+UseG1GC", "-Xmx2g", "-Xms2g", "-Xmn8m", "-XX:G1HeapRegionSize=1m");
                var source = new JvmSource(jvm.process.pid(), Sampling.NONE, false)) {
            Collected seen = Collected.watching(source);
            seen.awaitFrames(60);

            assertThat(seen.warnings).isEmpty();
            long[] ids = seen.frames.stream()
                    .mapToLong(frame -> frame.readings().gcId())
                    .distinct()
                    .toArray();
            assertThat(ids)
                    .containsExactly(
                            LongStream.range(ids[0], ids[0] + ids.length).toArray());
        }
    }

    private GuestJvm g1(String... more) throws IOException {
        return new GuestJvm(
                GuestJvm.OUR_JDK,
                folder,
                Stream.concat(Stream.of("-XX:+UseG1GC"), Stream.of(more)).toArray(String[]::new));
    }

    /** Serial may run a young and a full collection in one. */
    private long safepointsWithPauses() throws IOException {
        return Pattern.compile("Safepoint \"")
                .splitAsStream(Files.readString(folder.resolve("stops.log")))
                .filter(Pattern.compile("Pause .*\\dms").asPredicate())
                .count();
    }

    private static int awaitStop(Collected seen, JvmSource source, int past) {
        eventually(() -> {
            assertThat(seen.failure).isNull();
            assertThat(source.control().orElseThrow().state())
                    .as("%s", seen.warnings)
                    .isEqualTo(RunState.PAUSED);
            assertThat(pauses(seen).size()).isGreaterThan(past);
        });
        return pauses(seen).size();
    }

    private static List<String> pauses(Collected seen) {
        return List.copyOf(seen.frames).stream()
                .map(Frame::readings)
                .filter(known -> known.pauseMicros() >= 0)
                .map(known -> known.gcId() + " " + known.pauseMicros())
                .toList();
    }

    private static String[] logFolders() {
        return new File(System.getProperty("java.io.tmpdir"))
                .list((parent, name) ->
                        name.startsWith("heapspy-jvm-" + ProcessHandle.current().pid() + "-"));
    }
}
