package org.heapspy.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.duckdb.DuckDBAppender;
import org.heapspy.export.RowWriter;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;
import org.heapspy.table.Unit;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;

/**
 * One table of one source, loaded into DuckDB. Lists and nested rows are stored as JSON, and {@link #select} restores
 * their types.
 */
final class LoadedTable<R> {
    private static final JsonMapper JSON = new JsonMapper();

    final String name;
    final RowWriter<R> rows = new RowWriter<>(this::append, () -> {});

    private final List<Column<R, ?>> columns;
    private final boolean[] wanted;
    private final DuckDBAppender appender;

    LoadedTable(String name, Table<R> table, Predicate<String> isWanted, DuckDBAppender appender) {
        this.name = name;
        this.appender = appender;
        columns = table.columns();
        wanted = new boolean[columns.size()];
        List<String> names = namesOf(columns);
        IntStream.range(0, wanted.length).forEach(at -> wanted[at] = isWanted.test(names.get(at)));
    }

    static String definitionOf(Table<?> table) {
        return IntStream.range(0, table.columns().size())
                .mapToObj(at ->
                        "c" + at + " " + storedType(table.columns().get(at).type()))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    /** SQL that selects the rows with their real column names, after a {@code source} column unless that is null. */
    String select(@Nullable String source) {
        List<String> names = namesOf(columns);
        return Stream.concat(
                        Stream.ofNullable(source).map(text -> Database.literal(text) + " as " + Queries.SOURCE),
                        IntStream.range(0, columns.size())
                                .mapToObj(at -> typed("c" + at, columns.get(at).type()) + " as "
                                        + Database.identifier(names.get(at))))
                .collect(Collectors.joining(", ", "select ", " from " + name));
    }

    /** The unit of each integer column, by column name. */
    Map<String, Unit> units() {
        return columns.stream()
                .filter(column -> column.type().kind() == Type.Kind.INTEGER)
                .collect(Collectors.toMap(Column::name, column -> column.type().unit(), (first, second) -> first));
    }

    boolean hasUserValues() {
        return columns.stream().anyMatch(Column::holdsUserValues);
    }

    /** Call after the last row. */
    void finish() throws SQLException {
        appender.close();
    }

    /**
     * Makes column names unique, ignoring case, by numbering later ones. A field may share its name with another field
     * or with a built-in column.
     */
    private static List<String> namesOf(List<? extends Column<?, ?>> columns) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        taken.add(Queries.SOURCE);
        List<String> names = new ArrayList<>();
        for (Column<?, ?> column : columns) {
            String name = Printable.name(column.name());
            for (int number = 1; !taken.add(name); number++) {
                name = Printable.name(column.name()) + "_" + number;
            }
            names.add(name);
        }
        return names;
    }

    private static boolean isNested(Type<?> type) {
        return type.isList() || type.kind() == Type.Kind.ROW;
    }

    private static String storedType(Type<?> type) {
        return isNested(type) || type.kind() == Type.Kind.TIMESTAMP ? "varchar" : sqlType(type);
    }

    private static String typed(String column, Type<?> type) {
        if (isNested(type)) {
            return "json_transform(" + column + ", "
                    + Database.literal(shapeOf(type).toString()) + ")";
        }
        return column + "::" + sqlType(type);
    }

    /** The structure for json_transform, which, unlike a cast, treats a missing field as null. */
    private static JsonNode shapeOf(Type<?> type) {
        var fields = JSON.createObjectNode();
        type.fields().forEach(field -> fields.set(field.name(), shapeOf(field.type())));
        JsonNode item =
                type.kind() == Type.Kind.ROW ? fields : JSON.getNodeFactory().textNode(sqlType(type));
        return type.isList() ? JSON.createArrayNode().add(item) : item;
    }

    private static String sqlType(Type<?> type) {
        return switch (type.kind()) {
            case BOOLEAN -> "boolean";
            case INTEGER -> "bigint";
            case REAL, MILLISECONDS -> "double";
            case TIMESTAMP -> "timestamp";
            case TEXT, ROW -> "varchar";
        };
    }

    private void append(R row) throws IOException {
        try {
            appender.beginRow();
            for (int at = 0; at < wanted.length; at++) {
                Object cell = wanted[at] ? columns.get(at).cell(row) : null;
                if (cell == null) {
                    appender.appendNull();
                } else if (cell instanceof String text) {
                    appender.append(text);
                } else if (cell instanceof Long number) {
                    appender.append(number.longValue());
                } else if (cell instanceof Number number) {
                    appender.append(number.doubleValue());
                } else if (cell instanceof Boolean flag) {
                    appender.append(flag.booleanValue());
                } else {
                    appender.append(JSON.writeValueAsString(cell));
                }
            }
            appender.endRow();
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
