package org.heapspy.query;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;
import org.heapspy.table.Table;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;

/**
 * DuckDB, in memory, with a private temporary folder to spill into. A query cannot reach other files, the network or
 * extensions. Only {@link #cancel} is thread-safe.
 */
public final class Database implements Closeable {
    private static final long LEAST_MEMORY = 512 << 20;

    private final Path folder;
    private final DuckDBConnection connection;
    private final Thread exitHook;
    private volatile @Nullable Statement running;
    private int tables;

    interface Reader<T> {
        T read(ResultSet rows) throws SQLException, IOException;
    }

    private Database(Path folder) throws SQLException {
        this.folder = folder;
        var settings = new Properties();
        settings.putAll(Map.of(
                "autoinstall_known_extensions",
                "false",
                "autoload_known_extensions",
                "false",
                "temp_directory",
                folder.resolve("spill").toString(),
                "memory_limit",
                Math.max(LEAST_MEMORY, Runtime.getRuntime().maxMemory()) + "B",
                DuckDBDriver.JDBC_STREAM_RESULTS,
                "true"));
        connection = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
        execute("create schema loaded; set allowed_directories = [" + literal(folder.toString())
                + "]; set enable_external_access = false; set lock_configuration = true");
        // Delete the folder on exit, since spilled data may contain the program's values.
        exitHook = Threads.onExit(() -> FileUtils.deleteQuietly(folder.toFile()));
    }

    public static Database open() throws SourceException {
        Path folder = null;
        try {
            folder = Files.createTempDirectory("heapspy-query");
            return new Database(folder);
        } catch (IOException | SQLException | LinkageError e) {
            Optional.ofNullable(folder).map(Path::toFile).ifPresent(FileUtils::deleteQuietly);
            Throwable cause = Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                    .reduce((outer, inner) -> inner)
                    .orElse(e);
            throw new SourceException(
                    "The query engine, DuckDB, cannot start: " + cause
                            + ". It unpacks a native library into the temporary folder, which must allow that; "
                            + "JAVA_OPTS=-Djava.io.tmpdir=DIR names another. A jar that was built on another platform needs -Dall-platforms.",
                    e);
        }
    }

    /** Quotes an identifier, since a name from a dump may contain any character. */
    static String identifier(String name) {
        return '"' + Printable.name(name).replace("\"", "\"\"") + '"';
    }

    static String literal(String text) {
        return "'" + Printable.text(text).replace("'", "''") + "'";
    }

    /** Creates an empty table. The columns that are not {@code wanted} read as null. */
    <R> LoadedTable<R> create(Table<R> table, Predicate<String> wanted) throws IOException {
        try {
            return new LoadedTable<>(connection, "t" + tables++, table, wanted);
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            running = statement;
            statement.execute(sql);
        }
    }

    <T> T read(String sql, Reader<T> reader) throws SQLException, IOException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            running = statement;
            return reader.read(statement.executeQuery());
        }
    }

    /** The engine's own syntax tree of some SQL, as JSON. */
    String parse(String sql) throws SQLException {
        try (PreparedStatement statement =
                connection.prepareStatement("select json_serialize_sql(?::varchar)::varchar")) {
            statement.setString(1, sql);
            ResultSet tree = statement.executeQuery();
            tree.next();
            return tree.getString(1);
        }
    }

    /** {@code select} is one statement. */
    void writeParquet(String select, OutputStream out) throws SQLException, IOException {
        Path file = folder.resolve("result.parquet");
        execute("copy (from query('" + select.replace("'", "''") + "')) to " + literal(file.toString())
                + " (format parquet, compression zstd)");
        Files.copy(file, out);
        Files.delete(file);
    }

    void cancel() {
        try {
            Statement statement = running;
            if (statement != null) {
                statement.cancel();
            }
        } catch (SQLException ignored) {
            // The statement has already finished.
        }
    }

    @Override
    public void close() throws IOException {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
            Threads.cancelOnExit(exitHook);
        }
    }
}
