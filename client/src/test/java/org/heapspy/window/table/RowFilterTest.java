package org.heapspy.window.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.heapspy.table.Unit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowFilterTest {
    private static final List<ShownColumn> COLUMNS = List.of(
            ShownColumn.numbers("Pause", Unit.DURATION, id -> 1004 + id),
            new ShownColumn.Numbers("Mean", Unit.NONE, id -> 1 + id / 2.0, id -> 1 + id / 2.0));

    @ParameterizedTest
    @CsvSource({
        "mean = 1.5, 1",
        "mean = 2, 2",
        "pause = 1.005ms, 1",
        "pause > 1.005ms, 2",
        "pause <= 1.005ms and mean > 1, 1"
    })
    void aComparisonWithAFractionIsExact(String typed, int id) {
        assertThat(IntStream.range(0, 3).filter(RowFilter.of(typed, COLUMNS))).containsExactly(id);
    }
}
