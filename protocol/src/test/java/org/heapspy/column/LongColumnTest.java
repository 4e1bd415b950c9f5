package org.heapspy.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LongColumnTest {
    @ParameterizedTest
    @CsvSource({
        "0, 4294967295, 0, 4",
        "0, 4294967296, 0, 8",
        "34359738368, 68719476728, 3, 4",
        "34359738368, 68719476736, 3, 8"
    })
    void bothEndsOfARangeAreKeptInFourBytesOnlyIfTheyFit(long least, long most, int shift, int bytesEach) {
        Columns columns = ColumnStore.JAVA_HEAP.scratchIndex();
        LongColumn written = columns.newLongs("values", 2, new LongColumn.Range(least, most, shift));
        written.set(0, least);
        written.set(1, most);

        assertThat(columns.array("values")).containsExactly(least, most);
        assertThat(columns.all().get("values").bytes()).isEqualTo(2L * bytesEach);
    }

    @Test
    void aWideColumnKeepsEveryBitAsItGrows() {
        long[] values = {-1, Long.MIN_VALUE, Long.MAX_VALUE, 0x80000000L, 0xffffffff00000000L};
        LongColumn column = ColumnStore.JAVA_HEAP.longs(0);
        for (int at = 0; at < values.length; at++) {
            column = column.withRoom(at + 1L, ColumnStore.JAVA_HEAP);
            column.set(at, values[at]);
        }

        assertThat(LongStream.range(0, values.length).map(column::get).toArray())
                .isEqualTo(values);
    }
}
