package org.heapspy.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.heapspy.model.ControlBits;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.model.StreamLayout;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimSourceTest {
    @Test
    void aSeedGivesTheSameRunTimesIncluded() throws SourceException {
        assertThat(run("seed=7").texts())
                .isEqualTo(run("seed=7").texts())
                .isNotEqualTo(run("seed=8").texts());
    }

    @Test
    void usedIsLivePlusGarbageAndACollectionLeavesNoGarbage() throws SourceException {
        Collected seen = run("seed=3");
        List<String> events = seen.frames.stream()
                .map(frame -> seen.run.events().get(frame.safepoint().event()))
                .toList();
        assertThat(events)
                .containsSubsequence(
                        "Allocation",
                        "GC start",
                        "Roots",
                        "Collector step",
                        "Scan",
                        "GC end",
                        "Allocation",
                        "GC start");
        for (Frame frame : seen.frames) {
            for (Space space : frame.spaces()) {
                int[] sum = space.streams().get(1).values().clone();
                Arrays.setAll(sum, tile -> sum[tile] + space.streams().get(2).value(tile));
                assertThat(space.streams().get(0).values()).isEqualTo(sum);
                assertThat(space.streams().get(0).summary()[0])
                        .isEqualTo(Arrays.stream(sum).sum());
            }
        }
        Frame start = seen.frames.get(events.indexOf("GC start"));
        Frame end = seen.frames.get(events.indexOf("GC end"));
        assertThat(total(start, 2)).isPositive();
        assertThat(total(end, 2)).isZero();
        assertThat(total(end, 0)).isEqualTo(total(start, 1));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sim:nope | Choose from: ",
                "sim:semispace,heap=1k | from 8 KB to 1 GB",
                "sim:semispace,colour=red | workload=NAME",
                "sim:semispace,tile=100 | power of two",
                "sim:semispace,tenure=2 | not an option of semispace",
                "sim:generational,tenure=16 | from 1 to 15",
                "sim:generational,nursery=4m | from 256 KB to 2 MB",
                "sim:incremental,barrier=on | Choose from: yuasa, dijkstra, steele, off.",
                "sim:generational,barrier=on | Choose from: cards, remset, off.",
                "sim:refcount,cycles=yes | on or off",
                "sim:immix,step=line | object, batch, phase, collection",
                "sim:semispace,seed=x | whole number",
                "sim:semispace,workload=x | mixed"
            })
    void aBadSettingIsRefusedWithTheChoices(String text, String hint) {
        assertThatThrownBy(() -> SimSettings.parse(text)).hasMessageContaining(hint);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"sim:incremental | yuasa", "sim:generational | cards", "sim:incremental,barrier=off | off"})
    void oneFactNamesTheBarrier(String text, String barrier) {
        assertThat(SimSettings.parse(text).facts())
                .containsEntry("Barrier", barrier)
                .doesNotContainKey("Kind of barrier");
    }

    @ParameterizedTest
    @CsvSource({
        "mark-sweep, Largest hole",
        "mark-compact, Mark colour",
        "semispace, Mark colour",
        "refcount, Reference count",
        "generational, Age",
        "generational, Dirty cards",
        "incremental, Mark colour",
        "immix, Line marks",
        "immix, Block"
    })
    void eachCollectorSendsTheStreamsThatExplainIt(String collector, String stream) throws SourceException {
        Set<Integer> values = new HashSet<>();
        for (Frame frame : Collected.first(
                        300, new SimSource(SimSettings.parse("sim:" + collector + ",heap=12k"), false))
                .frames) {
            assertThat(frame.spaces().get(0).info())
                    .startsWith(frame.narration().caption());
            assertThat(total(frame, 0)).isEqualTo(total(frame, 1) + total(frame, 2));
            for (Space space : frame.spaces()) {
                space.layout().streams().stream()
                        .filter(layout -> layout.name().equals(stream))
                        .forEach(layout -> Arrays.stream(
                                        space.streams().get(layout.id()).values())
                                .forEach(values::add));
            }
        }
        assertThat(values).hasSizeGreaterThan(1);
    }

    @Test
    void aUnitThatWouldNeedASingularIsInTheLabel() throws SourceException {
        Collected seen = Collected.first(1, new SimSource(SimSettings.parse("sim:generational"), false));
        assertThat(seen.run.spaces().stream().flatMap(space -> space.streams().stream()))
                .extracting(StreamLayout::prefix, StreamLayout::suffix)
                .contains(tuple("Age, in collections: ", ""), tuple("Largest hole: ", " bytes"));
    }

    @Test
    void inASmallHeapTheLinksJoinTheTilesOfEachObject() throws SourceException {
        Space heap = Collected.first(60, new SimSource(SimSettings.parse("sim:mark-sweep,heap=8k"), false))
                .frames
                .get(59)
                .spaces()
                .get(0);
        int starts = 0;
        for (int tile = 1; tile < heap.tiles(); tile++) {
            boolean continues = heap.streams().get(0).value(tile) > 0
                    && heap.streams().get(3).value(tile) == 0;
            assertThat((heap.controlOf(tile - 1) & ControlBits.LINK) != 0).isEqualTo(continues);
            starts += heap.streams().get(3).value(tile);
        }
        assertThat(starts).isGreaterThan(50);
    }

    private static long total(Frame frame, int stream) {
        return frame.spaces().stream()
                .mapToLong(space -> space.streams().get(stream).summary()[0])
                .sum();
    }

    private static Collected run(String option) throws SourceException {
        return Collected.first(
                200, new SimSource(SimSettings.parse("sim:semispace,heap=256k,tile=1k," + option), false));
    }
}
