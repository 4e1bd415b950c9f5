package org.heapspy.javaheap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.column.ColumnStore;
import org.heapspy.model.ObjectGraph;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressIndexTest {
    /** Blocks that lie a large power of two apart have the same low bits. */
    @ParameterizedTest
    @ValueSource(ints = {16, 30, 40})
    void twoIndexesTogetherRankEveryAddressAndNoOther(int blockShift) {
        var random = new Random(blockShift);
        long[] addresses = LongStream.generate(
                        () -> ((long) random.nextInt(50) << blockShift) + 16L * (1 + random.nextInt(4095)))
                .limit(5000)
                .distinct()
                .toArray();
        var index = new AddressIndex(ColumnStore.JAVA_HEAP);
        var other = new AddressIndex(ColumnStore.JAVA_HEAP);
        LongStream.of(addresses).forEach(address -> (random.nextBoolean() ? index : other).add(address));

        assertThat(index.addAll(other)).isTrue();
        index.rank();

        assertThat(LongStream.of(addresses).sorted().mapToInt(index::objectAt).toArray())
                .isEqualTo(IntStream.range(0, addresses.length).toArray());
        assertThat(LongStream.of(addresses)
                        .flatMap(address -> LongStream.of(address + 8, address + 1, address + (1L << 50), -address))
                        .mapToInt(index::objectAt))
                .containsOnly(ObjectGraph.NONE);
        assertThat(index.addAll(other)).isFalse();
    }
}
