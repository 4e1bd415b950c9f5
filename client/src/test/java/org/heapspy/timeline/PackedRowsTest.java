package org.heapspy.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PackedRowsTest {
    private enum Column {
        NUMBER,
        TEXT
    }

    @Test
    void numbersOfEveryWidthAndSignComeBack() {
        var random = new Random(13);
        long[][] cells = new long[2 * PackedRows.PAGE_ROWS + 7][2 * Long.SIZE + 1];
        var builder = new PackedRowsBuilder(cells[0].length, 0);
        for (long[] row : cells) {
            for (int bits = 0; bits < Long.SIZE; bits++) {
                row[bits] = random.nextLong() >> bits;
                row[Long.SIZE + bits] = (random.nextLong() << bits) - 1;
            }
            row[2 * Long.SIZE] = Long.MIN_VALUE;
            IntStream.range(0, row.length).forEach(column -> builder.set(column, row[column]));
            builder.finishRow();
        }
        for (int row = 0; row < cells.length; row++) {
            long[] read = new long[cells[row].length];
            for (int column = 0; column < read.length; column++) {
                read[column] = builder.rows().number(row, column);
            }
            assertThat(read).isEqualTo(cells[row]);
        }
    }

    @Test
    void whatAReaderHoldsOutlivesAppendingAndDropping() {
        var builder = new PackedRowsBuilder(Column.values().length, 1);
        List<PackedRows> held = new ArrayList<>();
        for (int row = 0; row < 5000; row++) {
            builder.set(Column.NUMBER, row);
            builder.set(Column.TEXT, "text " + row % 1500);
            builder.finishRow();
            builder.dropBefore(row % 2048 == 2047 ? row + 1 : builder.rows().first());
            held.add(builder.rows());
        }
        for (PackedRows rows : List.of(held.get(0), held.get(1023), held.get(1500), held.get(2048), held.get(4999))) {
            assertThat(rows.span().stream())
                    .isNotEmpty()
                    .allMatch(row -> rows.number(row, Column.NUMBER) == row
                            && rows.text(row, Column.TEXT).equals("text " + row % 1500));
        }
        assertThat(builder.rows().pages()).hasSize(1);
    }
}
