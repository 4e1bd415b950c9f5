package org.heapspy.query;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.duckdb.DuckDBStruct;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;
import org.heapspy.table.Unit;
import org.jspecify.annotations.Nullable;

/** Converts DuckDB's results into a table of cells. */
final class Results {
    private Results() {}

    /** A result column inherits the unit of a loaded column with the same name. */
    static Table<Object[]> tableOf(ResultSetMetaData described, Map<String, Unit> units, boolean hasUserValues)
            throws SQLException {
        List<Column<Object[], ?>> columns = new ArrayList<>();
        for (int at = 0; at < described.getColumnCount(); at++) {
            int position = at;
            String name = described.getColumnLabel(at + 1);
            Column<Object[], ?> column =
                    Column.of(name, name, Type.cell(units.getOrDefault(name, Unit.NONE)), row -> row[position]);
            columns.add(hasUserValues ? column.withUserValues() : column);
        }
        return new Table<>(columns);
    }

    static Stream<Object[]> rowsOf(ResultSet rows) {
        return Stream.generate(() -> next(rows)).takeWhile(Optional::isPresent).map(Optional::orElseThrow);
    }

    private static Optional<Object[]> next(ResultSet rows) {
        try {
            if (!rows.next()) {
                return Optional.empty();
            }
            var cells = new Object[rows.getMetaData().getColumnCount()];
            for (int at = 0; at < cells.length; at++) {
                cells[at] = cellOf(rows.getObject(at + 1));
            }
            return Optional.of(cells);
        } catch (SQLException e) {
            throw new UncheckedIOException(new IOException(e.getMessage(), e));
        }
    }

    private static @Nullable Object cellOf(@Nullable Object value) throws SQLException {
        if (value == null
                || value instanceof String
                || value instanceof Long
                || value instanceof Boolean
                || value instanceof BigDecimal) {
            return value;
        } else if (value instanceof Number number) {
            return numberOf(number);
        } else if (value instanceof java.sql.Array array) {
            List<@Nullable Object> items = new ArrayList<>();
            for (Object item : (Object[]) array.getArray()) {
                items.add(cellOf(item));
            }
            return items;
        } else if (value instanceof DuckDBStruct row) {
            return cellOf(row.getMap());
        } else if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            for (Map.Entry<?, ?> field : map.entrySet()) {
                fields.put(String.valueOf(field.getKey()), cellOf(field.getValue()));
            }
            return fields;
        }
        return value instanceof Timestamp time
                ? Type.CLOCK.text(
                        time.toLocalDateTime().toInstant(ZoneOffset.UTC).toEpochMilli())
                : value.toString();
    }

    /** Narrows a number to a long where possible, since DuckDB returns even a small sum as a 128-bit number. */
    private static Object numberOf(Number number) {
        if (!Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        }
        BigDecimal exact = new BigDecimal(number.toString()).stripTrailingZeros();
        if (exact.scale() > 0) {
            return exact;
        }
        return exact.toBigInteger().bitLength() < Long.SIZE ? (Object) exact.longValue() : exact.setScale(0);
    }
}
