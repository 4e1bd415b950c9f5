package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import org.heapspy.model.Run;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.TileNames;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.testing.Heaps;
import org.heapspy.testing.Samples;
import org.heapspy.testing.UnforgivingServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    private String out;
    private String err;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dummy.wire",
                "presentations.wire",
                "mmtk-semispace.wire",
                "quirks.wire",
                "quirks-id-gap.wire",
                "quirks-late-maxvar.wire",
                "java-server.wire",
                "legacy-plain.trace",
                "legacy-resize.trace.gz",
                "legacy-dummy.trace.zip"
            })
    void exportGivesWhatTheOriginalDecodesAndSoDoesARecording(String name) throws IOException {
        assertThat(run("export", sample(name))).isZero();
        String direct = out;
        List<String> expected = Samples.lines(name.substring(0, name.indexOf('.')) + ".expected.jsonl.gz");
        List<String> lines = out.lines().toList();
        assertThat(lines).hasSameSizeAs(expected);
        assertThat(err).isEmpty();
        for (int index = 0; index < lines.size(); index++) {
            var ours = (ObjectNode) JSON.readTree(lines.get(index));
            JsonNode theirs = JSON.readTree(expected.get(index));
            ours.remove(List.of("timeMs", "events"));
            ours.findParents("enumNames").forEach(stream -> ((ObjectNode) stream).remove("enumNames"));
            // The original loses the info that MMTk sends just before a resize, and we keep it.
            for (int space = 0;
                    name.startsWith("mmtk") && space < theirs.get("spaces").size();
                    space++) {
                if (!theirs.get("spaces").get(space).has("info")) {
                    ((ObjectNode) ours.get("spaces").get(space)).remove("info");
                }
            }
            assertThat(ours.equals(theirs)).as("safepoint %d", index).isTrue();
        }
        assertThat(run("record", sample(name), "-o", file("run"))).isZero();
        run("export", file("run"));
        assertThat(out.equals(direct)).isTrue();
    }

    @Test
    void infoDescribesAFileAndSaysWhenItIsCut() throws IOException {
        run("info", sample("mmtk-semispace.wire"), "--json");
        assertThat(out)
                .contains("\"format\":\"gcspy-wire\"", "\"safepoints\":18", "\"complete\":true", "\"warnings\":[]");
        Files.write(folder.resolve("cut"), Arrays.copyOf(Samples.bytes("presentations.wire"), 30_000));
        assertThat(run("info", file("cut"), "--json")).isZero();
        assertThat(JSON.readTree(out).get("complete").asBoolean()).isFalse();
        assertThat(err).contains("warning", "cut short");
    }

    @Test
    void infoReturnsOnAnEndlessSourceAndMeasuresPausesWhenGivenACount() throws IOException {
        assertThat(run("info", "sim:semispace")).isZero();
        assertThat(out).contains("Semispace 0: 1,024 tiles; Used, Live, Garbage");
        run("info", "sim:semispace,heap=1m", "--count", "150", "--json");
        assertThat(JSON.readTree(out).at("/pauses/count").asInt()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "classes, --top, objects",
        "classes, --class, objects",
        "objects, --since, classes",
        "frames, --sample, classes"
    })
    void exportRefusesAnOptionThatItsTableWouldIgnore(String table, String option, String needed) {
        assertThat(run("export", "sim:semispace", "--count", "1", "--table", table, option, "1"))
                .isEqualTo(2);
        assertThat(err).contains(option, "need --table " + needed);
    }

    @Test
    void summariesAsCsv() throws IOException {
        run("export", recordingOfSpaceNamed("Heap"), "--table", "summaries", "--format", "csv");
        assertThat(out)
                .isEqualTo("index,event,timeMs,space,stream,name,value,total\n0,\"GC start\",10,Heap,Used,,12,2000\n");
        run("export", recordingOfSpaceNamed("Heap"), "--format", "csv");
        assertThat(out.lines())
                .containsExactly(
                        "index,event,timeMs,space,stream,tile,control,value",
                        "0,\"GC start\",10,Heap,Used,0,1,5",
                        "0,\"GC start\",10,Heap,Used,1,1,7");
    }

    @Test
    void namesStayTextInCellsAndOnTerminals() throws IOException {
        String hostile = recordingOfSpaceNamed("=1+1\u001b[2J\u009b");
        run("export", hostile, "--format", "csv");
        assertThat(out).contains("'=1+1").doesNotContain("\u001b", "\u009b");
        for (String command : List.of("export", "info")) {
            run(command, hostile);
            assertThat(out).contains("=1+1").doesNotContain("\u001b", "\u009b");
        }
    }

    @Test
    void recordTakesTheOriginalsFlagsAndOverwritesOnlyWhenAsked() throws IOException {
        try (var vm = new UnforgivingServer(50_000)) {
            String[] store = {
                "record",
                "-server",
                vm.address().host(),
                "" + vm.address().port(),
                "-output",
                file("run"),
                "-count",
                "5",
                "-verbose"
            };
            assertThat(run(store)).isZero();
            assertThat(err).contains("Recorded 5 safepoints");
            vm.assertLeftRunning();
            assertThat(run(store)).isEqualTo(1);
            assertThat(err).contains("already exists", "--overwrite");
            assertThat(run("record", vm.address().toString(), "-o", file("run"), "--count", "2", "--overwrite"))
                    .isZero();
            run("export", file("run"));
            assertThat(out).hasLineCount(2);
        }
    }

    @Test
    void serveReplaysAFileWithTheOriginalsFlags() throws Exception {
        var announced = new StringWriter();
        String trace = sample("legacy-resize.trace.gz");
        var serving = CompletableFuture.supplyAsync(() -> Main.run(
                new Terminal(announced, new PrintWriter(announced)),
                "serve",
                "-input",
                trace,
                "-port",
                "0",
                "-wait",
                "-delay",
                "0"));
        eventually(() -> assertThat(announced.toString()).matches("listening on 127.0.0.1:\\d+\\R"));
        run("export", announced.toString().substring("listening on ".length()).strip());
        String served = out;
        run("export", trace);
        assertThat(served.equals(out)).isTrue();
        assertThat(serving.get()).isZero();
    }

    @Test
    void renderPaintsEachViewAndAnAnimation() throws IOException {
        for (String view : List.of("tiles", "history", "chart")) {
            assertThat(run(
                            "render",
                            sample("mmtk-semispace.wire"),
                            "--view",
                            view,
                            "--size",
                            "800x600",
                            "-o",
                            file("view.png")))
                    .isZero();
            BufferedImage image = ImageIO.read(new File(file("view.png")));
            assertThat(Arrays.stream(image.getRGB(0, 100, 800, 500, null, 0, 800))
                            .filter(rgb -> (rgb & 0xff) != ((rgb >> 16) & 0xff))
                            .count())
                    .as(view)
                    .isGreaterThan(500);
        }
        run(
                "render",
                "sim:semispace,heap=64k",
                "--from",
                "2",
                "--at",
                "6",
                "--size",
                "400x300",
                "--stream",
                "garbage",
                "-o",
                file("run.gif"));
        try (var in = ImageIO.createImageInputStream(new File(file("run.gif")))) {
            ImageReader gif = ImageIO.getImageReaders(in).next();
            gif.setInput(in);
            assertThat(gif.getNumImages(true)).isEqualTo(5);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2 | export | Give one SOURCE",
                "2 | info sim:nope | semispace",
                "2 | export sim:semispace --format xml | JSONL",
                "2 | info localhost:70000 | 65535",
                "1 | info /no/such/file | does not exist",
                "1 | export sim:semispace -o /no/such/file | folder does not exist",
                "2 | render sim:semispace -o x.jpg | FILE.png",
                "2 | render sim:semispace --at 0 --stream x -o x.png | Used, Live"
            })
    void anErrorIsBriefAndHasItsStatus(int status, String arguments, String hint) {
        assertThat(run(arguments.split(" ", -1))).isEqualTo(status);
        assertThat(err).contains(hint);
        assertThat(err.lines()).hasSizeLessThanOrEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tuningfork/genms-3.1.4.trace.gz",
                "openj9/lost-buffers.trc.gz",
                "openj9/balanced.trc.gz",
                "openj9/balanced.verbosegc.xml.gz",
                "netbeans/liveness-1in10.nps",
                "netbeans/cpu-instrumented.nps",
                "hotspot/g1-default-jdk17.jfr.gz",
                "hotspot/serial-spaces-jdk17.log.gz"
            })
    void everyTableSurvivesBeingRecorded(String name) {
        String sample = "../sources/src/test/resources/" + name;
        assertThat(run("record", sample, "-o", file("run"))).isZero();
        var all = new StringBuilder();
        for (String table : List.of("frames", "log", "classes", "methods")) {
            assertThat(run("export", sample, "--table", table)).isZero();
            String direct = out;
            run("export", file("run"), "--table", table);
            assertThat(out.equals(direct)).as(table).isTrue();
            all.append(out);
        }
        assertThat(all).isNotEmpty();
    }

    @Test
    void theLogHasARowForEachEntryAndNoneForAGap() {
        run("export", "../sources/src/test/resources/openj9/lost-buffers.trc.gz", "--table", "log", "--format", "csv");
        assertThat(out.lines()).hasSize(1 + 463).first().asString().startsWith("ticks,time,thread,id,type,depth,text");
    }

    @Test
    void aNameCannotReverseTheTextAfterIt() throws IOException {
        run("info", recordingOfSpaceNamed("a" + (char) 0x202e + "b"));
        assertThat(out).contains("a\ufffdb: 2 tiles");
    }

    @Test
    void infoCountsThePausesOfEachKind() {
        run("info", "../sources/src/test/resources/hotspot/g1-plain-jdk17.log.gz");
        assertThat(out).containsPattern("Pauses by event .*Pause Full 1\\b");
    }

    @Test
    void completionKnowsTheCommandsAndTheirOptions() {
        assertThat(run("completion")).isZero();
        assertThat(out).contains("complete -F", "_picocli_heapspy_export", "--overwrite");
    }

    @Test
    void listNamesTheCollectorsAndWorkloads() {
        run("list");
        assertThat(out).contains("semispace", "mixed", "heap=SIZE");
    }

    private String recordingOfSpaceNamed(String name) throws IOException {
        Run run = Heaps.run(2)
                .withSpaces(List.of(new SpaceLayout(
                        0, name, "", "", "", "", true, List.of(Heaps.usedStream(1000)), TileNames.blank(2))));
        try (var writer = RecordingWriter.create(folder.resolve("named"), true, run)) {
            writer.frame(Heaps.frame(run, 0, 5, 7));
        }
        return file("named");
    }

    private String sample(String name) {
        return Samples.copy(name, folder).toString();
    }

    private String file(String name) {
        return folder.resolve(name).toString();
    }

    private int run(String... arguments) {
        CommandResult result = CommandResult.of(List.of(arguments));
        out = result.out();
        err = result.err();
        return result.status();
    }
}
