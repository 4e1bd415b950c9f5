package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.file.FileSource;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Space;
import org.heapspy.model.StreamLayout;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Waiting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLinesTest {
    private static final String SAMPLES = "../sources/src/test/resources/";
    private static final String LEAST =
            "{\"event\":\"GC end\",\"spaces\":[{\"name\":\"Heap\",\"streams\":[{\"name\":\"Used\",\"values\":[10,0,7]}]}]}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sim:generational,heap=256k",
                "../protocol/src/test/resources/gcspy/quirks.wire",
                "../protocol/src/test/resources/gcspy/mmtk-semispace.wire",
                SAMPLES + "hotspot/g1-regions-jdk25.log.gz",
                SAMPLES + "hotspot/zgc-plain-jdk25.log.gz",
                SAMPLES + "openj9/gencon.verbosegc.xml.gz"
            })
    void whatExportWritesReadsBackTheSame(String source) throws IOException {
        String written = CommandResult.of("export", source, "--count", "60").out();

        CommandResult back = CommandResult.of("export", file(written));

        assertThat(back.err()).isEmpty();
        assertThat(back.out().lines()).containsExactlyElementsOf(written.lines().toList());
    }

    @Test
    void exportedCollectionsAndStallsReadBackAndAreJudged() throws IOException {
        String log = SAMPLES + "ailments/crowded-g1-jdk17.log.gz";
        CommandResult collections = CommandResult.of("export", log, "--table", "collections");
        CommandResult stalls = CommandResult.of("export", log, "--table", "stalls");
        String both = file(collections.out() + stalls.out());

        assertThat(CommandResult.of("export", both, "--table", "collections").rows().stream()
                        .map(JsonLinesTest::placeless))
                .containsExactlyElementsOf(collections.rows().stream()
                        .map(JsonLinesTest::placeless)
                        .toList());
        assertThat(CommandResult.of("export", both, "--table", "stalls").out()).isEqualTo(stalls.out());
        assertThat(CommandResult.of("check", both).status()).isEqualTo(3);
    }

    @Test
    void aCollectionsFieldsMayComeInAnyOrder() throws Exception {
        assertThat(read("{\"pauseMs\":2,\"endMs\":5,\"scope\":\"young\"}").reports(GcCollection.class))
                .singleElement()
                .extracting(GcCollection::pauseMicros)
                .isEqualTo(2000L);
    }

    @Test
    void rangesAndNamesAreInferredAndSpacesComeAndGo() throws Exception {
        Collected run = read(LEAST + """

                {"event":"Grow","spaces":[{"name":"Large","streams":[{"name":"Kind","values":["Free","Old","Free"]}]},{"name":"Heap","streams":[{"name":"Used","values":[-2,40.0,7,1]}]}]}
                {"event":"GC end","spaces":[{"name":"Large","streams":[{"name":"Kind","values":["Young"]}]}]}
                """);

        assertThat(run.run.events()).containsExactly("GC end", "Grow");
        assertThat(run.frames)
                .extracting(frame -> frame.spaces().stream()
                        .map(space -> space.id() + ":" + space.tiles())
                        .toList()
                        .toString())
                .containsExactly("[0:3]", "[0:4, 1:3]", "[1:1]");
        StreamLayout used = run.run.spaces().get(0).streams().get(0);
        assertThat(List.of(used.min(), used.max())).containsExactly(-2, 40);
        Space large = run.last().spaces().get(0);
        assertThat(large.layout()
                        .streams()
                        .get(0)
                        .enumNames()
                        .get(large.streams().get(0).value(0)))
                .isEqualTo("Young");
        assertThat(run.last().counts()).containsExactly(2, 1);
    }

    @Test
    void aPauseNeedsAClock() throws Exception {
        String start = LEAST.replace("GC end", "GC start");

        assertThat(read(start + "\n" + LEAST).reports(GcCollection.class))
                .singleElement()
                .extracting(GcCollection::pauseMicros)
                .isEqualTo(Readings.UNKNOWN);
        assertThat(read(start.replace("{\"event", "{\"timeMs\":1,\"event") + "\n"
                                + LEAST.replace("{\"event", "{\"timeMs\":3.5,\"event"))
                        .reports(GcCollection.class))
                .singleElement()
                .extracting(GcCollection::pauseMicros)
                .isEqualTo(2500L);
    }

    @Test
    void otherOutputIsPassedOverAndAFaultyLineIsNamed() throws IOException {
        CommandResult result = CommandResult.of(
                "info",
                "--json",
                file(String.join(
                        "\r\n",
                        "Starting {the} collector",
                        "{\"level\":\"info\",\"event\":\"boot\"}",
                        "12:00:01 " + LEAST,
                        "",
                        LEAST.replace("[10,", "[1.5,"),
                        LEAST.replace("[10,", "[3e30,"),
                        LEAST.replace("\"Heap\"", "Heap"),
                        LEAST.replace("{\"event", "{\"collection\":{\"scope\":\"minor\"},\"event"),
                        LEAST,
                        LEAST.substring(0, 12))));

        assertThat(result.json().get("safepoints").asInt()).isEqualTo(2);
        assertThat(result.json().get("complete").asBoolean()).isFalse();
        assertThat(result.err().lines())
                .zipSatisfy(
                        List.of(
                                "Line 5 has a \"values\" that is not a list of whole",
                                "Line 6 has 3E+30",
                                "Line 7 is not JSON at column",
                                "Line 8 has a \"scope\" that is none of young,",
                                "Line 10 is cut short"),
                        (line, part) -> assertThat(line).contains(part));
    }

    @Test
    void withNoSoundLineTheFirstFaultIsTheError() throws IOException {
        CommandResult result = CommandResult.of("info", file(LEAST.replace('"', '\'')));

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("Line 1 is not JSON at column");
    }

    @Test
    void aLineOfMillionsOfTilesIsRead() throws Exception {
        assertThat(read(LEAST.replace("10,0,7", "1000,".repeat(2_000_000) + "1"))
                        .last()
                        .spaces()
                        .get(0)
                        .tiles())
                .isEqualTo(2_000_001);
    }

    @Test
    void framesOfAPipeComeOutAsTheyGoIn() throws Exception {
        Process export = Processes.start(folder, List.of(), List.of("export", "-", "--count", "2"));
        try {
            for (String event : List.of("GC end", "Sweep")) {
                export.outputWriter(UTF_8)
                        .append(LEAST.replace("GC end", event))
                        .append('\n')
                        .flush();
                assertThat(export.inputReader(UTF_8).readLine()).contains("\"event\":\"" + event + "\"", "[10,0,7]");
            }
            assertThat(Waiting.exitStatusOf(export))
                    .as("with its input still open")
                    .isZero();
        } finally {
            export.destroyForcibly();
        }
    }

    private static JsonNode placeless(JsonNode row) {
        return ((ObjectNode) row).without("safepoint");
    }

    private Collected read(String lines) throws Exception {
        return Collected.from(new FileSource(Path.of(file(lines))));
    }

    private String file(String text) throws IOException {
        return Files.writeString(folder.resolve("lines"), text).toString();
    }

    @Test
    void jsonThatIsLaidOutForPeopleIsRefusedAsSuch() throws IOException {
        String pretty =
                new ObjectMapper().readTree("[" + LEAST + "," + LEAST + "]").toPrettyString();

        assertThat(List.of(pretty, pretty.replace("[ {", "[\n{")))
                .allSatisfy(
                        text -> assertThat(CommandResult.of("info", file(text)).err())
                                .contains("objects span several lines", "jq -c"));
    }

    @Test
    void anArrayIsReadOnlyWithALineForEachObject() throws Exception {
        assertThat(CommandResult.of("info", file("[" + LEAST + ", " + LEAST + "]"))
                        .err())
                .contains("Line 1 is an array");
        assertThat(read("[" + LEAST + ",\n" + LEAST + "]").frames).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"space", "stream", "value"})
    void aListWhoseNameLacksItsSIsAFaultyLine(String singular) throws IOException {
        CommandResult result =
                CommandResult.of("info", file(LEAST + "\n" + LEAST.replace(singular + "s\"", singular + "\"")));

        assertThat(result.err()).contains("Line 2 has \"" + singular + "\" in place of \"" + singular + "s\"");
    }

    @ParameterizedTest
    @CsvSource({
        "1632 2464 2560 2560 2048 1536 1600 1536, ok",
        "100 200 300 400 500 600 700 800, grew from 100 B to 800 B in"
    })
    void aHeapOfUnknownSizeLeaksOnlyIfItGrows(String usedAfter, String verdict) throws IOException {
        String lines = Stream.of(usedAfter.split(" ", -1)).map("""
        {"elapsedMs":100,"usedBytes":9000,"spaces":[]}
        {"elapsedMs":1,"usedBytes":%1$s,"spaces":[],"collection":{"pauseMs":1,"usedBefore":9000,"usedAfter":%1$s}}
        """::formatted).collect(Collectors.joining());

        assertThat(CommandResult.of("check", file(lines)).out()).contains(verdict);
    }
}
