package org.heapspy.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InputStream;
import java.util.concurrent.atomic.AtomicInteger;
import org.heapspy.model.Counts;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrowthLimitTest {
    private static final int PACKED_BYTES = 200_000;

    /** Gives as many bytes as are asked for without writing any, so that terabytes take no time. */
    private static final InputStream ENDLESS = new BlockFilter(InputStream.nullInputStream()) {
        @Override
        public int read(byte[] into, int offset, int length) {
            return length;
        }
    };

    @ParameterizedTest
    @CsvSource({"DEFLATE, 400, 2200", "STRONG_COMPRESSION, 20000, 100000", "HEAP_DUMP, 1000000, 1000000"})
    void unpackingStopsJustPastTheRatioThatTheManualGives(GrowthLimit.Allowance allowance, int content, int skipped) {
        var limit = new GrowthLimit();
        limit.raiseTo(allowance);
        limit.setPackedBytes(PACKED_BYTES);

        assertStopsAfter(content, limit.content(ENDLESS));
        assertStopsAfter(skipped, limit.layer(ENDLESS));
    }

    private static void assertStopsAfter(int ratio, InputStream unpacked) {
        byte[] block = new byte[PACKED_BYTES];
        var blocks = new AtomicInteger();

        assertThatThrownBy(() -> {
                    while (blocks.get() < 2 * ratio && unpacked.read(block) > 0) {
                        blocks.incrementAndGet();
                    }
                })
                .hasMessageContaining(Counts.text(ratio) + " times");
        assertThat(blocks.get()).isBetween(ratio, ratio + ratio / PACKED_BYTES + 1);
    }
}
