package org.heapspy.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.Corruption;
import org.heapspy.model.Defect;
import org.heapspy.model.GcCollection;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.OldObjects;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Stall;
import org.heapspy.model.Vm;
import org.heapspy.model.VmProcess;
import org.heapspy.wire.GarbledException;
import org.junit.jupiter.api.Test;

class ReportCodecTest {
    private static final List<Report> EACH_KIND = List.of(
            new Report.Fact("Größe 堆", "two\nlines 🗑"),
            new Report.Entry(
                    Long.MIN_VALUE, "time", Long.MAX_VALUE, "thread", "name", "id", "type", "type name", 7, "text"),
            new Report.Classes(
                    "label",
                    "note",
                    true,
                    List.of(new Report.ClassRow("int[]", 1, 2, Readings.UNKNOWN), new Report.ClassRow("", 4, 5, 6))),
            new Report.Classes("", "", false, List.of()),
            new Report.Status(Report.ProgramState.ENDED),
            new Report.Bookmark(3, "note"),
            new Report.Allocations(List.of(new Report.AllocationSite("int[]", List.of("a.B.c:1", "a.B.d:2"), 4, true))),
            new OldObjects(
                    1,
                    2,
                    3,
                    List.of(4L, Readings.UNKNOWN, 5L, 6L),
                    List.of(new OldObjects.Sample(
                            "int[]",
                            7,
                            List.of("a.B.c:1"),
                            List.of(new OldObjects.Link("a.B", "ALL", true)),
                            OldObjects.Root.OTHER))),
            new Stall(Stall.Kind.PACING, 1, 2, "thread", 3, 4),
            new VmProcess(1, "pod", 2, 3, new Vm(Vm.Collector.G1, 21, 4, 5, Map.of("MaxHeapSize", 6L))),
            new AllocationFailure(AllocationFailure.Kind.METASPACE, 1, 2, 3),
            new GcCollection(
                    1,
                    GcCollection.Scope.MIXED,
                    "name",
                    GcCollection.Cause.TOOL,
                    "cause",
                    2,
                    3,
                    4,
                    List.of(new GcCollection.Pause("pause", 5, 6, 7)),
                    Set.of(GcCollection.Failure.PROMOTION),
                    new GcCollection.MemoryUse(8, 9, Readings.UNKNOWN),
                    Map.of(GcCollection.Pool.OLD, new GcCollection.MemoryUse(10, 11, 12)),
                    13,
                    true,
                    new GcCollection.CpuTimes(14, 15, 16),
                    List.of(17L, 18L),
                    19,
                    20,
                    true,
                    21,
                    22,
                    new GcCollection.UnlistedPauses(23, 24)),
            new Defect.FailedAssertion(1, "message", -2),
            new Defect.Crash(1, "event", Defect.Ending.WHILE_SENDING),
            new Corruption(1, Corruption.Kind.WILD_POINTER, Corruption.Cause.NOT_ROOTED, null, null, null, null, 0),
            new Corruption(
                    1,
                    Corruption.Kind.COPIED_TWICE,
                    Corruption.Cause.NO_FORWARDING,
                    new Corruption.Pointer(new Corruption.Seen(2, 3, "owner", "a"), "field", 4, -5),
                    new Corruption.Seen(6, 7, "target", ""),
                    new Corruption.Seen(8, 9, "other", "b"),
                    new Corruption.Past(10, new Corruption.Seen(11, 12, "was", "c"), true, 13),
                    14),
            new ProcessSample(
                    1,
                    2,
                    3,
                    ProcessSample.Basis.MAPPINGS,
                    ProcessSample.Allocator.OTHER,
                    Map.of(MemoryKind.GC, 4L, MemoryKind.CODE, 5L),
                    6,
                    7,
                    new ProcessSample.Container(8, 9),
                    List.of(new ProcessSample.PageRun(-4096, 10, 11, MemoryKind.FILES, "name"))),
            new Report.Methods("note", List.of(new Report.MethodRow("owner", "name", "()V", 1, 2, 3))));

    @Test
    void everyFieldOfEveryKindComesBackInOrder() {
        assertThat(EACH_KIND.stream().<Class<?>>map(Report::getClass).distinct())
                .containsExactlyInAnyOrderElementsOf(Stream.of(Report.class.getPermittedSubclasses())
                        .flatMap(kind -> kind.isSealed() ? Stream.of(kind.getPermittedSubclasses()) : Stream.of(kind))
                        .toList());
        assertThat(ReportCodec.unpack(ReportCodec.pack(EACH_KIND))).isEqualTo(EACH_KIND);
        assertThat(ReportCodec.unpack(ReportCodec.pack(List.of()))).isEmpty();
    }

    @Test
    void manyReportsAreKeptInLittleMemory() {
        List<Report> many = Collections.nCopies(10_000, EACH_KIND.get(1));
        byte[] packed = ReportCodec.pack(many);
        assertThat(packed.length).isLessThan(many.size());
        assertThat(ReportCodec.unpack(packed)).isEqualTo(many);
    }

    @Test
    void reportsThatAreCutShortAreGarbled() {
        byte[] whole = ReportCodec.pack(EACH_KIND);
        for (int length = 0; length < whole.length; length++) {
            var cut = new FieldReader(Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> ReportCodec.read(cut)).isInstanceOf(GarbledException.class);
        }
    }

    @Test
    void aKindOfALaterReleaseIsPassedOver() throws Exception {
        FieldWriter reports = new FieldWriter().number(2).number(99).nested(block -> block.text("later"));
        ByteBuffer packed = new FieldWriter()
                .compressed(reports.number(0).text("label").text("value"))
                .view();
        byte[] bytes = new byte[packed.limit()];
        packed.get(0, bytes);

        assertThat(ReportCodec.read(new FieldReader(bytes))).containsExactly(new Report.Fact("label", "value"));
    }
}
