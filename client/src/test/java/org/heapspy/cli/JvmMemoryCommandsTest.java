package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.testing.GuestJvm;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.Planted;
import org.heapspy.testing.PlantedJvm;
import org.heapspy.testing.Programs;
import org.heapspy.testing.Waiting;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@Tag("slow")
class JvmMemoryCommandsTest {
    private static final String MARKER = Planted.class.getName() + "$Marker";

    @TempDir
    Path folder;

    @Test
    void objectsAndPathsOfARunningJvmForceNoCollection() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseG1GC -Xmn32m")) {
            String pid = "pid:" + jvm.process.pid();

            assertThat(CommandResult.of("export", pid, "--table", "objects", "--class", MARKER)
                            .rows())
                    .hasSize(Planted.MARKERS)
                    .allMatch(row -> row.get("reachable").asBoolean()
                            && row.get("age").asInt(-1) == 0
                            && row.get("retainedBytes").asLong()
                                    > row.get("bytes").asLong());
            assertThat(CommandResult.of("why", pid, MARKER, "--json").json().findValuesAsText("via"))
                    .containsSubsequence("KEPT", "elementData");
            assertThat(CommandResult.of("why", pid, Planted.class.getName() + "$Local")
                            .out())
                    .startsWith("local variable of thread main in " + Planted.class.getName() + ".main");
            assertThat(CommandResult.of("why", pid, Planted.class.getName() + "$Cover")
                            .out())
                    .contains("COVER", "It is softly reachable.");

            assertThat(jvm.log).content().doesNotContain("Pause");
            assertThat(jvm.jcmd("VM.log", "list")).doesNotContain("heapspy-jvm");
        }
    }

    @Test
    void aCommandLogsNoRegionsAndHasEachPausesIdCauseAndLength() throws Exception {
        try (var jvm = new GuestJvm(Jdks.OURS, folder, "-XX:+UseG1GC")) {
            String pid = "pid:" + jvm.process.pid();
            Process record = Processes.start(folder, List.of(), List.of("record", pid, "-o", "run"));
            try {
                eventually(() -> assertThat(jvm.logOutputs().lines().filter(line -> line.contains("heapspy-jvm")))
                        .singleElement()
                        .asString()
                        .doesNotContain("region"));
            } finally {
                record.destroy();
                Waiting.exitStatusOf(record);
            }

            List<JsonNode> frames =
                    CommandResult.of("export", pid, "--count", "12").rows();

            assertThat(frames).hasSize(12);
            assertThat(frames.stream().filter(frame -> frame.has("pauseMs")))
                    .hasSizeGreaterThan(3)
                    .anyMatch(frame -> frame.path("cause").asText().equals("G1 Evacuation Pause"))
                    .map(frame -> frame.get("gcId") + " "
                            + Math.round(1000 * frame.get("pauseMs").asDouble()))
                    .isSubsetOf(jvm.pauses());
        }
    }

    @Test
    void aCountOfAnIdleJvmEndsWithSamples() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseG1GC")) {
            assertThat(CommandResult.of("export", "pid:" + jvm.process.pid(), "--count", "2")
                            .rows())
                    .map(frame -> frame.get("event").asText())
                    .containsExactly("Sample", "Sample");
        }
    }

    @Test
    void aJvmThatDiesWhileItsObjectsAreReadIsSaidToHaveEnded() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseG1GC -Xmx2g")) {
            Process why = whyInMidCopy(jvm);
            jvm.process.destroyForcibly();

            assertThat(why.errorReader(UTF_8).lines())
                    .singleElement()
                    .asString()
                    .endsWith("it ended before they were read.");
            assertThat(Waiting.exitStatusOf(why)).isEqualTo(1);
            assertThat(folder.resolve("tmp")).isEmptyDirectory();
        }
    }

    /** It returns with the JVM frozen. */
    private Process whyInMidCopy(PlantedJvm jvm, String... options) throws IOException {
        jvm.tell("grow");
        List<String> line = new ArrayList<>(List.of("why", "pid:" + jvm.process.pid(), MARKER));
        line.addAll(List.of(options.length == 0 ? new String[] {"--max-freeze", "1min"} : options));
        Process why = Processes.start(folder, List.of("setsid"), line);
        Jdks.awaitFreeze(jvm.process.pid(), why);
        return why;
    }

    @Test
    void aHeapspyThatIsStoppedInMidCopyLetsTheJvmGoAtTheLimitAndKeepsNothingOfThatCopy() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseG1GC -Xmx2g")) {
            Process why = whyInMidCopy(jvm, "--max-freeze", "4s");
            try {
                Programs.output(new ProcessBuilder("bash", "-c", "kill -s STOP -- -" + why.pid()));
                jvm.tell("collect");
                assertThat(jvm.log).content().contains("Pause Full");

                Programs.output(new ProcessBuilder("bash", "-c", "kill -s CONT -- -" + why.pid()));
                assertThat(why.errorReader(UTF_8).readLine()).contains("the JVM was let go");
                assertThat(Waiting.exitStatusOf(why)).isEqualTo(1);
            } finally {
                why.destroyForcibly();
            }
        }
    }

    @Test
    void aCopyThatWouldTakeTooLongIsRefusedBeforeAnyFreeze() throws Exception {
        try (var jvm = new PlantedJvm(
                Jdks.OURS, folder, "-XX:+UseG1GC -Xmx2g -Xlog:safepoint:file=" + folder.resolve("safepoints"))) {
            jvm.tell("grow");

            CommandResult refused = CommandResult.of("why", "pid:" + jvm.process.pid(), "--max-freeze", "5ms");

            assertThat(refused.status()).isEqualTo(1);
            assertThat(refused.err())
                    .containsPattern("would freeze it for about \\d+ ms, and the limit is 5 ms")
                    .contains("--max-freeze");
            assertThat(folder.resolve("safepoints")).content().doesNotContain("ClassLoader");
        }
    }

    @Test
    void zgcIsRefusedWithTheCommandForADump() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseZGC")) {
            CommandResult result = CommandResult.of("why", "pid:" + jvm.process.pid(), MARKER);

            assertThat(result.status()).isEqualTo(1);
            assertThat(result.err()).contains("ZGC", "GC.heap_dump");
        }
    }

    @Test
    void samplesAreExportedAndAWrongOptionIsNamed() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseParallelGC")) {
            List<JsonNode> frames = CommandResult.of(
                            "export", "pid:" + jvm.process.pid() + ",rate=1000", "--count", "5")
                    .rows();

            assertThat(frames).hasSize(5).allSatisfy(frame -> {
                assertThat(frame.get("event").asText()).isEqualTo("Sample");
                assertThat(frame.get("spaces").findValuesAsText("name"))
                        .containsSubsequence("Eden", "Used", "Type", "From", "To", "Old");
            });
        }
        assertThat(Stream.of("pid:1,rate=0", "pid:1,rate=1001", "pid:1,speed=3")
                        .map(source -> CommandResult.of("info", source)))
                .allMatch(result -> result.status() == 2 && result.err().contains("from 1 to 1,000"));
    }

    @Test
    void killingHeapspyInMidCopyLeavesTheJvmRunning() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseG1GC -Xmx2g")) {
            Process why = whyInMidCopy(jvm);
            try {
                new ProcessBuilder("bash", "-c", "kill -s KILL -- -" + why.pid())
                        .start()
                        .waitFor();
                assertThat(Waiting.exitStatusOf(why)).isEqualTo(137);
            } finally {
                why.destroyForcibly();
            }
            jvm.tell("collect");
            assertThat(jvm.log).content().contains("Pause Full");
        }
    }

    /** The mount gives the refusal that Yama would, which this kernel may lack. */
    @Test
    void anUnprivilegedUserWithNoRightToTraceGetsTheLogAndOneLineOnWhy() throws Exception {
        Programs.requireNamespaces("--mount");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        Jdks.compile("Load", folder);
        Path libraries = Files.createDirectory(folder.resolve("lib"));
        List<String> copies = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            copies.add(libraries
                    .resolve(copies.size() + "-" + Path.of(entry).getFileName())
                    .toString());
            new ProcessBuilder("cp", "-r", "--no-preserve=mode", entry, copies.get(copies.size() - 1))
                    .start()
                    .waitFor();
        }
        String java = "setpriv --reuid=65534 --regid=65534 --clear-groups " + Jdks.OURS + "/bin/java";
        Process jvm = new ProcessBuilder((java + " -Xmx64m Load 4 100000000").split(" "))
                .directory(folder.toFile())
                .start();
        try {
            Process export = new ProcessBuilder(
                            "unshare",
                            "--mount",
                            "sh",
                            "-c",
                            "touch denied && chmod 0 denied && mount --bind denied /proc/$1/mem && exec " + java
                                    + " -cp \"$2\" " + Main.class.getName() + " export pid:$1,rate=30 --count 2",
                            "sh",
                            Long.toString(jvm.pid()),
                            String.join(File.pathSeparator, copies))
                    .directory(folder.toFile())
                    .start();
            String frames = new String(export.getInputStream().readAllBytes(), UTF_8);

            assertThat(export.errorReader(UTF_8).lines())
                    .singleElement()
                    .asString()
                    .contains("no right to trace", "heapspy run");
            assertThat(frames).hasLineCount(2).contains("\"event\":\"Pause ");
        } finally {
            jvm.destroyForcibly();
        }
    }
}
