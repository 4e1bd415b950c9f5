package org.heapspy.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TileNamesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                " [0x1000-0x1400) | 4096 | 1024",
                "Block [1000, 1400) | 4096 | 1024",
                "0x1000 – 0x1400 | 4096 | 1024",
                "[7] at 0xa0 - C0 | 160 | 32",
                "0xffffffffffffff00-0xffffffffffffff10 | -256 | 16"
            })
    void aNameGivesItsRangeOfAddresses(String name, long start, long bytes) {
        assertThat(TileNames.of(2, tile -> tile == 0 ? name : "").ranges())
                .containsExactly(new Extent(0, 0, start, 2 * bytes, bytes));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Block 7", "0x1000", "0x1000-", "[", "0", "0x", "0x20-0x10", "1000-1400"})
    void anyOtherNameGivesNone(String name) {
        assertThat(TileNames.of(1, tile -> name).ranges()).isEmpty();
    }
}
