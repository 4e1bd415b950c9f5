package org.heapspy.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;
import org.junit.jupiter.api.Test;

class StreamTest {
    private final Driver driver = new Driver("Heap", 0x1000, 0x1000 + 64 * 100, 100, true);
    private final IntStream used =
            new IntStream(driver, "Used", 0, 100, 0, 0, "", "", Presentation.PLAIN, PaintStyle.PLAIN, 0, 0, true);

    @Property(seed = "2")
    void distributeConservesTheTotalAndOverfillsNoTile(
            @ForAll @IntRange(max = 31) int start,
            @ForAll @IntRange(max = 100) int remainder,
            @ForAll @IntRange(max = 3200) int value) {
        used.resetData();
        used.distribute(start, remainder, 100, value);
        assertThat(Arrays.stream(values()).sum()).isEqualTo(value);
        assertThat(Arrays.stream(values()).max().orElseThrow()).isLessThanOrEqualTo(100);
        assertThat(used.get(start)).isEqualTo(Math.min(value, remainder));
    }

    @Test
    void theDriverSharesAnObjectAmongTheTilesItLiesIn() {
        driver.distribute(used, 0x1000 + 170, 245);
        assertThat(values()).startsWith(0, 30, 100, 100, 15, 0);
    }

    @Test
    void anObjectPastTheEndChangesNothing() {
        assertThatThrownBy(() -> used.distribute(63, 50, 100, 51)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThat(values()).containsOnly(0);
    }

    @Test
    void narrowStreamsStartAtTheirDefaultAndDoNotWrap() {
        var ages = new ByteStream(driver, "Age", 0, 15, 0, 3, "", "", Presentation.PLUS, PaintStyle.PLAIN, 0, 0, false);
        var counts =
                new ShortStream(driver, "Count", 0, 15, 0, 0, "", "", Presentation.PLUS, PaintStyle.PLAIN, 0, 0, false);
        ages.increment(0, 200);
        counts.increment(0, -40_000);
        assertThat(List.of(ages.get(0), ages.get(1), counts.get(0))).containsExactly(127, 3, -32_768);
    }

    private int[] values() {
        return java.util.stream.IntStream.range(0, driver.getTileCount())
                .map(used::get)
                .toArray();
    }
}
