package org.heapspy.netbeans;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.heapspy.file.Fixtures.bytes;
import static org.heapspy.file.Fixtures.json;
import static org.heapspy.file.Fixtures.own;
import static org.heapspy.file.Fixtures.read;
import static org.heapspy.file.Fixtures.shared;
import static org.heapspy.file.Fixtures.stream;
import static org.heapspy.file.Fixtures.warningKinds;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Space;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotTest {
    private static final int LENGTHS_AT = 16;

    @TempDir
    Path folder;

    private interface Body {
        void write(DataOutputStream out) throws IOException;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "alloc-stacks",
                "alloc-1in10",
                "liveness-stacks-a",
                "liveness-stacks-b",
                "liveness-1in10",
                "sampled",
                "public/cep-liveness",
                "public/osprey-sampled-memory",
                "public/vvs-sampled-memory"
            })
    void classesAreThoseThatTheMakersRead(String name) throws Exception {
        Collected run = read(file(name, ".nps"));
        JsonNode expected = json(file(name, ".expected.json"));
        boolean liveness = expected.get("type").asInt() == 8;
        List<Report.ClassRow> rows = run.reports(Report.Classes.class).get(0).rows();
        long bytes =
                expected.get(liveness ? "totalTrackedLiveBytes" : "totalBytes").asLong();
        assertThat(run.warnings).isEmpty();
        assertThat(rows).hasSize(expected.get("classesWithData").asInt());
        assertThat(rows.stream().mapToLong(Report.ClassRow::bytes).sum()).isEqualTo(bytes);
        assertThat(rows.stream().mapToLong(Report.ClassRow::instances).sum())
                .isEqualTo(expected.get(liveness ? "totalTrackedLiveObjects" : "totalInstances")
                        .asLong());
        for (JsonNode top : expected.get("topClassesByBytes")) {
            long instances = top.get(liveness ? "liveObjects" : "instances").asLong();
            assertThat(rows)
                    .contains(new Report.ClassRow(
                            top.get("shown").asText(),
                            instances,
                            top.get(liveness ? "liveBytes" : "bytes").asLong(),
                            top.path("allocated")
                                    .asLong(expected.get("type").asInt() == 4 ? instances : Readings.UNKNOWN)));
        }
        Space heap = run.last().spaces().get(0);
        assertThat(IntStream.of(stream(heap, "Used").values()).asLongStream().sum())
                .isEqualTo(bytes);
        assertThat(heap.layout().streams().get(1).enumNames().get(0))
                .isEqualTo(expected.at("/topClassesByBytes/0/shown").asText());
        assertThat(run.run.facts().getOrDefault("Comment", ""))
                .isEqualTo(expected.get("comment").asText());
        assertThat(run.run.facts()).containsEntry("JDK", "not stored").containsEntry("Heap limit", "not stored");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cpu-instrumented",
                "public/osprey-cpu-instrumented",
                "public/osprey-cpu-sampled",
                "public/sks-cpu-v1.1"
            })
    void methodsAreThoseThatTheMakersRead(String name) throws Exception {
        List<Report.MethodRow> rows =
                read(file(name, ".nps")).reports(Report.Methods.class).get(0).rows();
        JsonNode expected = json(file(name, ".expected.json"));
        assertThat(rows).hasSize(expected.get("methodsWithCalls").asInt());
        assertThat(rows.stream().mapToLong(Report.MethodRow::calls).sum())
                .isEqualTo(expected.get("totalCalls").asLong());
        assertThat(rows.stream().mapToLong(Report.MethodRow::selfMicros).sum())
                .isEqualTo(expected.get("totalSelfMicros").asLong());
        for (JsonNode top : expected.get("topMethodsBySelfTime")) {
            assertThat(rows)
                    .contains(new Report.MethodRow(
                            top.get("cls").asText(),
                            top.get("name").asText(),
                            top.get("signature").asText(),
                            top.get("calls").asLong(),
                            top.get("selfMicros").asLong(),
                            top.get("totalMicros").asLong()));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"alloc-stacks", "liveness-stacks-a", "liveness-stacks-b"})
    void theStacksOfAClassAddUpToItsBytes(String name) throws Exception {
        Collected run = read(file(name, ".nps"));
        List<Report.AllocationSite> sites =
                run.reports(Report.Allocations.class).get(0).sites();

        assertThat(sites.stream()
                        .collect(Collectors.toMap(
                                Report.AllocationSite::className, Report.AllocationSite::bytes, Long::sum)))
                .isEqualTo(run.reports(Report.Classes.class).get(0).rows().stream()
                        .collect(Collectors.toMap(Report.ClassRow::name, Report.ClassRow::bytes)));
        assertThat(sites).allSatisfy(site -> assertThat(site.stack()).endsWith("shop.Main.main"));
    }

    @Test
    void stacksPastTheLimitsAreAddedUpAndDeepOnesCut() throws Exception {
        int stacks = 50_010;
        byte[] file = snapshot(4, out -> {
            out.writeInt(1);
            out.writeUTF("[[I");
            out.writeLong(16L * stacks);
            out.writeBoolean(true);
            out.writeInt(1);
            writeCall(1, 0, stacks, out);
            for (int method = 1; method <= stacks; method++) {
                for (int level = 1; level <= 66; level++) {
                    writeCall(level < 66 ? 1 : 2, method, level < 66 ? 1 : 0, out);
                }
                out.writeLong(1);
                out.writeLong(16);
            }
            out.writeBoolean(false);
            out.writeInt(0);
        });

        assertThat(read(folder, file).reports(Report.Allocations.class).get(0).sites())
                .containsExactly(
                        new Report.AllocationSite(
                                "int[][]", Collections.nCopies(64, "(unknown method)"), 800_000, false),
                        new Report.AllocationSite("", List.of(), 160, false));
    }

    @Test
    void aSnapshotWithoutStacksHasNoAllocations() throws Exception {
        assertThat(read(file("sampled", ".nps")).reports(Report.Allocations.class))
                .isEmpty();
    }

    @Test
    void figuresOfTrackedObjectsSaySo() throws Exception {
        assertThat(note("alloc-1in10")).contains("Bytes cover tracked objects only, about one in 10");
        assertThat(note("liveness-1in10")).contains("tracked live objects only, about one in 10");
        assertThat(note("alloc-stacks")).contains("Every object was tracked");
    }

    @Test
    void whatWeDoNotReadIsNamed() {
        assertThatThrownBy(() -> read(file("cpu-samples", ".npss"))).hasMessageContaining("is a .npss file");
        assertThatThrownBy(() -> read(folder, snapshot(2, out -> {}))).hasMessageContaining("code fragment");
        assertThatThrownBy(() -> read(folder, snapshot(32, out -> {}))).hasMessageContaining("JDBC");
    }

    @Test
    void aCutKeepsTheWholeRows() throws Exception {
        byte[] whole = bytes(file("sampled", ".nps"));
        List<Report.ClassRow> all =
                read(folder, whole).reports(Report.Classes.class).get(0).rows();

        Collected inSettings = read(folder, Arrays.copyOf(whole, whole.length - 20));
        assertThat(inSettings.reports(Report.Classes.class).get(0).rows()).isEqualTo(all);
        assertThat(warningKinds(inSettings)).contains(Warning.Kind.FILE_CUT_SHORT);

        Report.Classes part = read(folder, Arrays.copyOf(whole, 4000))
                .reports(Report.Classes.class)
                .get(0);
        assertThat(part.partial()).isTrue();
        assertThat(part.rows())
                .isNotEmpty()
                .isSubsetOf(all.stream()
                        .map(row -> new Report.ClassRow(row.name(), -1, row.bytes(), -1))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"0, 2147483647", "0, 500000000", "0, 100", "0, -1", "4, 500000000", "4, 100", "4, -5"})
    void aFalseLengthOfThePayloadIsRefused(int field, int length) throws Exception {
        byte[] file = bytes(file("sampled", ".nps"));
        ByteBuffer.wrap(file).putInt(LENGTHS_AT + field, length);
        assertThatThrownBy(() -> read(folder, file)).hasMessageContaining("length");
    }

    @Test
    void aFalseCountOfClassesIsRefused() {
        assertThatThrownBy(() -> read(folder, snapshot(16, out -> out.writeInt(2_000_000_000))))
                .hasMessageContaining("2000000000 classes do not fit");
    }

    @Test
    void aDeepTreeIsReadAndAVeryDeepOneRefused() throws Exception {
        assertThat(read(folder, allocationsAtDepth(40_000))
                        .reports(Report.Classes.class)
                        .get(0)
                        .rows())
                .containsExactly(new Report.ClassRow("int[][]", 3, 48, 3));
        assertThatThrownBy(() -> read(folder, allocationsAtDepth(60_000))).hasMessageContaining("50,000 calls deep");
    }

    @Test
    void aCallTreeThatLeadsBackIntoItselfIsRefused() throws Exception {
        byte[] file = snapshot(1, out -> {
            out.writeBoolean(false);
            out.writeInt(1);
            out.write(new byte[6]);
            out.writeInt(1);
            out.write(new byte[7]);
            out.writeInt(21);
            out.write(ByteBuffer.allocate(21).putShort(16, (short) 1).array());
            out.writeInt(18);
            out.write(new byte[73]);
        });
        assertThatThrownBy(() -> read(folder, file)).hasMessageContaining("leads back into itself");
    }

    private static byte[] allocationsAtDepth(int depth) throws IOException {
        return snapshot(4, out -> {
            out.writeInt(1);
            out.writeUTF("[[I");
            out.writeLong(48);
            out.writeBoolean(true);
            out.writeInt(1);
            for (int level = 1; level <= depth; level++) {
                writeCall(1, level, level < depth ? 1 : 0, out);
            }
            out.writeBoolean(false);
            out.writeInt(1);
            out.writeInt(3);
        });
    }

    private static void writeCall(int kind, int method, int callers, DataOutputStream out) throws IOException {
        out.writeInt(kind);
        out.writeInt(method);
        out.writeInt(callers);
    }

    private static byte[] snapshot(int type, Body body) throws IOException {
        var packed = new ByteArrayOutputStream();
        var payload = new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(packed)));
        try (payload) {
            payload.writeInt(1);
            payload.write(new byte[2 * Long.BYTES]);
            body.write(payload);
        }
        return ByteBuffer.allocate(28 + packed.size())
                .put("nBpRoFiLeR\1\1".getBytes(UTF_8))
                .putInt(type)
                .putInt(packed.size())
                .putInt(payload.size())
                .put(packed.toByteArray())
                .array();
    }

    private static String note(String name) throws Exception {
        return read(file(name, ".nps")).reports(Report.Classes.class).get(0).note();
    }

    private static Path file(String name, String extension) {
        return name.startsWith("public/")
                ? shared(name.replace("/", "/netbeans/") + extension)
                : own("netbeans/" + name + extension);
    }
}
