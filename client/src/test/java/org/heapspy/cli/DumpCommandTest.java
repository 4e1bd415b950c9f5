package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.heapspy.testing.Waiting.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.testing.IncidentJvm;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.LibraryJvm;
import org.heapspy.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netbeans.lib.profiler.heap.Heap;
import org.netbeans.lib.profiler.heap.HeapFactory;
import org.netbeans.lib.profiler.heap.ThreadObjectGCRoot;

@EnabledOnOs(OS.LINUX)
@Tag("slow")
class DumpCommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"17, -XX:+UseG1GC", "17, -XX:-UseCompressedOops", "25, -XX:+UseCompactObjectHeaders"})
    void netBeansCountsInItWhatItCountsInTheJvmsOwnDump(int jdk, String option) throws IOException {
        Path ours = folder.resolve("ours.hprof");
        Path theirs = folder.resolve("theirs.hprof");
        try (var jvm = new LibraryJvm(Jdks.of(jdk), folder, 5000, "-Xmx256m", option)) {
            dump(jvm.process, ours);
            jvm.jcmd("GC.heap_dump", theirs.toString());
        }
        Heap heap = HeapFactory.createHeap(ours.toFile());
        Heap expected = HeapFactory.createHeap(theirs.toFile());

        assertThat(Files.getPosixFilePermissions(ours)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        for (String name : List.of("Library$Loan", "Library$Shelf", "Library$Page", "Library$Visit")) {
            assertThat(heap.getJavaClassByName(name).getInstancesCount())
                    .as(name)
                    .isPositive()
                    .isEqualTo(expected.getJavaClassByName(name).getInstancesCount());
        }
        assertThat(heap.getJavaClassByName("byte[]").getInstancesCount())
                .isCloseTo(expected.getJavaClassByName("byte[]").getInstancesCount(), withinPercentage(30));
        assertThat(heap.getSystemProperties().getProperty("java.specification.version"))
                .isEqualTo("" + jdk);
        List<String> calls = new ArrayList<>();
        for (Object root : heap.getGCRoots()) {
            if (root instanceof ThreadObjectGCRoot thread && thread.getStackTrace() != null) {
                Stream.of(thread.getStackTrace())
                        .forEach(call -> calls.add(call.getClassName() + "." + call.getMethodName()));
            }
        }
        assertThat(calls).contains("Library.main");
        assertThat(largestHolderOf(ours)).isEqualTo(largestHolderOf(theirs));
    }

    @Test
    void deadObjectsOfUnloadedClassesHideNoLiveOnes() throws IOException {
        Path file = folder.resolve("unloading.hprof");
        Jdks.compile("Unloading", 17, folder);
        Process jvm = Jdks.start(
                List.of(
                        Jdks.of(17).resolve("bin/java").toString(),
                        "-Xmx64m",
                        "-XX:+UseG1GC",
                        "-XX:MaxTenuringThreshold=0",
                        "-XX:+ExplicitGCInvokesConcurrent",
                        "-cp",
                        folder.toString(),
                        "Unloading"),
                folder,
                "ready");
        try {
            dump(jvm, file);
        } finally {
            jvm.destroyForcibly();
        }

        assertThat(HeapFactory.createHeap(file.toFile())
                        .getJavaClassByName("Unloading$Host")
                        .getInstancesCount())
                .isEqualTo(3000);
    }

    @Test
    void withNoValuesItHasTheSameHoldersAndNoSecret() throws IOException {
        Path whole = folder.resolve("whole.hprof");
        Path blank = folder.resolve("blank.hprof");
        try (var jvm = new IncidentJvm(Jdks.OURS, folder, "shared", "-Dpassword=correct-horse")) {
            assertThat(dump(jvm.process, whole).err()).contains("was frozen for", "passwords included", "It lacks");
            dump(jvm.process, blank, "--no-values");
        }

        assertThat(whole).content(StandardCharsets.ISO_8859_1).contains("correct-horse");
        assertThat(new String(Files.readAllBytes(blank), StandardCharsets.ISO_8859_1).contains("correct-horse"))
                .isFalse();
        assertThat(CommandResult.of("export", blank, "--table", "threads").out())
                .contains("Incidents")
                .doesNotContain("\\u0000");
        assertThat(largestHolderOf(blank)).isEqualTo(largestHolderOf(whole));
    }

    @Test
    void parkedVirtualThreadsKeepTheirLocals() throws IOException {
        Path file = folder.resolve("virtual.hprof");
        try (var jvm = new IncidentJvm(Jdks.of(25), folder, "virtual")) {
            dump(jvm.process, file);

            assertThat(largestHolderOf(file)).isEqualTo(largestHolderOf(jvm.dump()));
        }
    }

    @Test
    void anOldFileIsKeptUnlessToldAndIsNeverLeftReadable() throws IOException {
        Path file = Files.writeString(folder.resolve("old.hprof"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        try (var jvm = new IncidentJvm(Jdks.OURS, folder, "shared")) {
            assertThat(CommandResult.of("dump", "pid:" + jvm.process.pid(), "-o", file)
                            .err())
                    .contains("already exists");
            assertThat(file).hasContent("old");

            dump(jvm.process, file, "--overwrite");
        }
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aJvmInAContainerIsListedReadAndLeftRunningByAKill() throws Exception {
        Programs.requireNamespaces("--pid", "--fork", "--mount-proc");
        Jdks.compile("Library", folder);
        Process unshare = Jdks.start(
                List.of(
                        "unshare",
                        "--pid",
                        "--fork",
                        "--mount-proc",
                        "--kill-child",
                        "sh",
                        "-c",
                        "mount -t tmpfs none /mnt && cp \"$1\"/*.class /mnt && mount -t tmpfs none /tmp && exec \"$0\" -Xmx1g -cp /mnt Library 1000000",
                        Jdks.OURS + "/bin/java",
                        folder.toString()),
                folder,
                "filled");
        try {
            ProcessHandle jvm = unshare.children().findFirst().orElseThrow();
            assertThat(CommandResult.of("list").out()).containsPattern("pid:" + jvm.pid() + " .*Library");

            Process killed =
                    Processes.start(folder, List.of(), List.of("why", "pid:" + jvm.pid(), "--max-freeze", "1min"));
            Jdks.awaitFreeze(jvm.pid(), killed);
            killed.destroyForcibly().waitFor();

            CommandResult why = CommandResult.of(
                    "export",
                    "pid:" + jvm.pid(),
                    "--table",
                    "objects",
                    "--class",
                    "Library$Shelf",
                    "--max-freeze",
                    "1min");
            assertThat(why.rows()).as(why.err()).isNotEmpty();
            eventually(() -> assertThat(Jdks.jcmd(Jdks.OURS, jvm.pid(), "VM.log", "list"))
                    .contains("stdout")
                    .doesNotContain("heapspy-jvm"));
        } finally {
            unshare.destroyForcibly();
        }
    }

    private static CommandResult dump(Process jvm, Path file, String... options) {
        return CommandResult.ofSuccess("dump", "pid:" + jvm.pid(), "-o", file, "--max-freeze", "1min", options);
    }

    /** With its size, to the nearest 100 KB. */
    private static String largestHolderOf(Path dump) throws IOException {
        JsonNode largest =
                CommandResult.of("export", dump, "--table", "holders").rows().get(0);
        return largest.get("holder").asText() + " "
                + Math.round(largest.get("retainedBytes").asLong() / 1e5);
    }
}
