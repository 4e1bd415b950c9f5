package org.heapspy.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PauseStatisticsTest {
    @Property(seed = "3", tries = 200)
    void percentilesAreThoseOfTheSortedPauses(
            @ForAll @IntRange(min = 1, max = 500) int count, @ForAll @IntRange(max = 50) int bits, @ForAll long seed) {
        long[] pauses = new Random(seed).longs(count, 0, 1L << bits).toArray();
        long[] sorted = LongStream.of(pauses).sorted().toArray();

        PauseStatistics statistics = PauseStatistics.of(LongStream.of(pauses), true);

        assertThat(List.of(statistics.median(), statistics.p95(), statistics.p99(), statistics.longest()))
                .isEqualTo(Stream.of(50, 95, 99, 100)
                        .map(percent -> sorted[(int) Math.ceil(count * percent / 100.0) - 1])
                        .toList());
    }
}
