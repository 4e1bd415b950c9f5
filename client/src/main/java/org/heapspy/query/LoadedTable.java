package org.heapspy.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.Statement;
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
import org.duckdb.DuckDBConnection;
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

    final RowWriter<R> rows = new RowWriter<>(this::append, () -> {});

    private final String name;

    private final List<Column<R, ?>> columns;
    private final List<Column<R, ?>> stored = new ArrayList<>();
    private final DuckDBAppender appender;

    /** Only the wanted columns are stored, since appending a null takes as long as appending a value. */
    LoadedTable(DuckDBConnection connection, String name, Table<R> table, Predicate<String> isWanted)
            throws SQLException {
        this.name = name;
        columns = table.columns();
        List<String> names = namesOf(columns);
        IntStream.range(0, columns.size())
                .filter(at -> isWanted.test(names.get(at)))
                .forEach(at -> stored.add(columns.get(at)));
        if (stored.isEmpty()) {
            // A table needs a column, even if the query only counts its rows.
            stored.add(Column.of("", "", Type.FLAG, row -> true));
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute(IntStream.range(0, stored.size())
                    .mapToObj(at -> "c" + at + " " + storedType(stored.get(at).type()))
                    .collect(Collectors.joining(", ", "create table loaded." + name + " (", ")")));
        }
        appender = connection.createAppender("loaded", name);
    }

    /** SQL that selects the rows with their real column names, after a {@code source} column unless that is null. */
    String select(@Nullable String source) {
        List<String> names = namesOf(columns);
        return Stream.concat(
                        Stream.ofNullable(source).map(text -> Database.literal(text) + " as " + Queries.SOURCE),
                        IntStream.range(0, columns.size())
                                .mapToObj(at ->
                                        expressionFor(columns.get(at)) + " as " + Database.identifier(names.get(at))))
                .collect(Collectors.joining(", ", "select ", " from loaded." + name));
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

    private String expressionFor(Column<R, ?> column) {
        String value = stored.contains(column) ? "c" + stored.indexOf(column) : "null::varchar";
        return isNested(column.type())
                ? "json_transform(" + value + ", "
                        + Database.literal(shapeOf(column.type()).toString()) + ")"
                : value + "::" + sqlType(column.type());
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
            for (int at = 0; at < stored.size(); at++) {
                Object cell = stored.get(at).cell(row);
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
