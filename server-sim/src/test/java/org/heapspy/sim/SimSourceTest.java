package org.heapspy.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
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
                        "Allocation", "GC start", "Roots copied", "Scan", "Scan", "GC end", "Allocation", "GC start");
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
                "sim:semispace,heap=1k | from 32 KB to 1 GB",
                "sim:semispace,colour=red | workload=NAME",
                "sim:semispace,tile=100 | power of two",
                "sim:semispace,seed=x | whole number",
                "sim:semispace,workload=x | mixed"
            })
    void aBadSettingIsRefusedWithTheChoices(String text, String hint) {
        assertThatThrownBy(() -> SimSettings.parse(text)).hasMessageContaining(hint);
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
