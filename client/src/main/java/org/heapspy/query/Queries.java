package org.heapspy.query;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.conditions.Vocabulary;
import org.heapspy.export.TableName;
import org.heapspy.source.SourceException;
import org.heapspy.table.Table;
import org.heapspy.table.Unit;

/**
 * Runs queries over some sources, and loads each table when a query first names it. Only {@link #cancel} is
 * thread-safe.
 */
public final class Queries implements Closeable {
    public static final String SOURCE = "source";

    private static final Pattern FAILURE =
            Pattern.compile("(?s)(?:.*?pending query result\\s+Error: )?(?:([\\w ]+) Error: )?(.*)");

    /** The kinds of DuckDB error that are not the query's fault. */
    private static final Set<String> NO_MISTAKES = Set.of("Out of Memory", "IO", "INTERNAL", "FATAL");

    private final Database database;
    private final boolean isForOneQuery;
    private List<? extends QuerySource> sources = List.of();

    /** For each table name, the SQL that selects its rows from each source. */
    private final Map<String, List<String>> selects = new HashMap<>();

    private final Map<String, Unit> units = new HashMap<>();
    private final Set<String> withValues = new HashSet<>();
    private volatile boolean cancelled;

    /** Takes the rows of a result. Each row has a cell or null for each column. */
    public interface Receiver<T> {
        T receive(Table<Object[]> table, Stream<Object[]> rows) throws IOException;
    }

    private interface Work<T> {
        T run(ParsedQuery query) throws SQLException, IOException;
    }

    /** {@code isForOneQuery} lets it leave out the columns that this query does not read. */
    public Queries(boolean isForOneQuery) throws SourceException {
        this.isForOneQuery = isForOneQuery;
        database = Database.open();
    }

    static Optional<TableName> standardTable(String name) {
        return Stream.of(TableName.values())
                .filter(table -> table.toString().equals(name) || table.name().equals(name))
                .findFirst();
    }

    /** If the query reads a table that has the program's values, any column of the result is marked as holding them. */
    public <T> T run(String sql, List<? extends QuerySource> from, Receiver<T> receiver)
            throws QueryMistake, SourceException, IOException {
        return run(sql, from, (Work<T>) query -> database.read(
                sql,
                rows -> receiver.receive(
                        Results.tableOf(
                                rows.getMetaData(),
                                units,
                                query.tables().stream().anyMatch(withValues::contains)),
                        Results.rowsOf(rows))));
    }

    public void writeParquet(String sql, List<? extends QuerySource> from, OutputStream out)
            throws QueryMistake, SourceException, IOException {
        run(sql, from, query -> {
            database.writeParquet(sql, out);
            return out;
        });
    }

    /** Makes the running query throw {@link CancellationException}. */
    public void cancel() {
        cancelled = true;
        database.cancel();
    }

    @Override
    public void close() throws IOException {
        database.close();
    }

    private <T> T run(String sql, List<? extends QuerySource> from, Work<T> work)
            throws QueryMistake, SourceException, IOException {
        cancelled = false;
        try {
            if (!from.equals(sources)) {
                sources = from;
                selects.clear();
                database.execute("drop schema loaded cascade; create schema loaded");
            }
            ParsedQuery query = ParsedQuery.of(sql, database);
            load(
                    query.tables().stream()
                            .filter(name -> !selects.containsKey(name))
                            .toList(),
                    column -> !isForOneQuery || query.reads(column));
            for (String name : query.tables()) {
                database.execute("create or replace view " + Database.identifier(name) + " as "
                        + String.join(" union all by name ", requireNonNull(selects.get(name))));
            }
            checkCancelled();
            return work.run(query);
        } catch (UncheckedIOException e) {
            if (!(requireNonNull(e.getCause()).getCause() instanceof SQLException failure)) {
                throw new SourceException(String.valueOf(e.getMessage()), e);
            }
            throw mistakeOf(failure);
        } catch (SQLException e) {
            throw mistakeOf(e);
        }
    }

    private void load(List<String> names, Predicate<String> isWanted)
            throws QueryMistake, SourceException, IOException, SQLException {
        Map<String, List<String>> found = new HashMap<>();
        Set<String> known = Stream.of(TableName.values())
                .map(TableName::toString)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        for (QuerySource source : names.isEmpty() ? List.<QuerySource>of() : sources) {
            var loader = new SourceLoader(database, names, isWanted, this::checkCancelled);
            loader.load(source);
            known.addAll(loader.classNames);
            loader.loaded.forEach((name, tables) -> tables.forEach(table -> {
                found.computeIfAbsent(name, key -> new ArrayList<>()).add(table.select(source.name()));
                units.putAll(table.units());
                if (table.hasUserValues()) {
                    withValues.add(name);
                }
            }));
        }
        selects.putAll(found);
        for (String name : names) {
            if (!found.containsKey(name)) {
                throw new QueryMistake(
                        standardTable(name).isPresent()
                                ? "No source has the table " + name + ". A heap dump has it, and so has a frozen JVM."
                                : "There is no table or class " + name + "."
                                        + Vocabulary.suggestion(name, List.copyOf(known)));
            }
        }
    }

    private void checkCancelled() {
        if (cancelled) {
            throw new CancellationException();
        }
    }

    private QueryMistake mistakeOf(SQLException failure) throws SourceException {
        checkCancelled();
        MatchResult parts = FAILURE.matcher(String.valueOf(failure.getMessage()))
                .results()
                .findFirst()
                .orElseThrow();
        if (NO_MISTAKES.contains(String.valueOf(parts.group(1)))) {
            throw new SourceException("The query failed: " + parts.group(2), failure);
        }
        return new QueryMistake(parts.group(2));
    }
}
