package org.heapspy.query;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.heapspy.analysis.objects.ClassName;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.tables.ClassChange;
import org.heapspy.analysis.tables.ClassColumns;
import org.heapspy.analysis.tables.InstanceColumns;
import org.heapspy.export.FindingColumns;
import org.heapspy.export.RowWriter;
import org.heapspy.export.TableExport;
import org.heapspy.export.TableName;
import org.heapspy.export.TableOutput;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.source.Sink;
import org.heapspy.source.SourceException;
import org.heapspy.storage.Unchecked;
import org.heapspy.table.Table;
import org.heapspy.table.TableRows;
import org.jspecify.annotations.Nullable;

/** Puts some of one source's tables into the engine. */
final class SourceLoader implements Sink {
    private final Database database;
    private final Predicate<String> isWanted;
    private final Runnable checkCancelled;
    private final List<TableExport> streaming = new ArrayList<>();
    private final Map<String, TableName> standard = new LinkedHashMap<>();
    private final List<String> classes = new ArrayList<>();
    private Report.@Nullable Classes lastSample;

    /** Keyed by the name in the query. A class has several tables if its loaders define it with different fields. */
    final Map<String, List<LoadedTable<?>>> loaded = new LinkedHashMap<>();

    /** The heap's class names, for suggestions when a name is not found. */
    final List<String> classNames = new ArrayList<>();

    SourceLoader(Database database, Collection<String> names, Predicate<String> isWanted, Runnable checkCancelled) {
        this.database = database;
        this.isWanted = isWanted;
        this.checkCancelled = checkCancelled;
        names.forEach(name -> Queries.standardTable(name)
                .ifPresentOrElse(table -> standard.put(name, table), () -> classes.add(name)));
    }

    void load(QuerySource source) throws SourceException, IOException, QueryMistake, SQLException {
        QuerySource.Read read = source.read(
                Set.copyOf(standard.values()),
                !classes.isEmpty()
                        || standard.values().stream()
                                .anyMatch(table -> table.needsObjects() || table == TableName.CLASSES),
                this);
        for (TableExport table : streaming) {
            table.finish();
        }
        Frame frame = read.objects().orElse(null);
        HeapAnalysis heap = frame == null ? null : read.run().analysisOf(requireNonNull(frame.objects()));
        for (Map.Entry<String, TableName> table : standard.entrySet()) {
            if (table.getValue() == TableName.FINDINGS && read.run().hasBegun()) {
                read.run().searchForWaste().run();
                add(
                        table.getKey(),
                        new TableRows<>(
                                FindingColumns.TABLE,
                                () -> FindingColumns.rows(read.run().diagnosis())));
            } else if (frame != null && heap != null) {
                table.getValue().rows(frame, heap).ifPresent(rows -> add(table.getKey(), rows, heap));
            } else if (table.getValue() == TableName.CLASSES && lastSample != null) {
                add(
                        table.getKey(),
                        new TableRows<>(ClassColumns.ofSample(false), ClassChange.between(null, lastSample)::stream));
            }
        }
        if (heap != null && heap.snapshot() instanceof JavaHeap java) {
            addClasses(heap, java);
        }
        for (LoadedTable<?> table :
                loaded.values().stream().flatMap(List::stream).toList()) {
            table.finish();
        }
    }

    @Override
    public void begin(Run run) {
        standard.forEach((name, table) -> Unchecked.run(
                () -> TableExport.of(table, outputFor(name), run, false).ifPresent(streaming::add)));
    }

    @Override
    public void frame(Frame frame) {
        checkCancelled.run();
        streaming.forEach(table -> Unchecked.run(() -> table.frame(frame)));
    }

    @Override
    public void report(Report report) {
        checkCancelled.run();
        lastSample = report instanceof Report.Classes sample ? sample : lastSample;
        streaming.forEach(table -> Unchecked.run(() -> table.report(report)));
    }

    private void addClasses(HeapAnalysis heap, JavaHeap java) throws QueryMistake {
        for (String typed : classes) {
            try {
                new ClassName(typed)
                        .in(heap.graph())
                        .ifPresentOrElse(
                                name -> heap.whileUnchanged(() -> InstanceColumns.of(heap, java, name))
                                        .forEach(rows -> add(typed, rows, heap)),
                                () -> java.classes().forEach(type -> classNames.add(type.name())));
            } catch (SourceException several) {
                throw new QueryMistake(String.valueOf(several.getMessage()));
            }
        }
    }

    private void add(String name, TableRows<?> rows, HeapAnalysis heap) {
        heap.whileUnchanged(() -> add(name, rows));
    }

    private <R> RowWriter<R> add(String name, TableRows<R> rows) {
        RowWriter<R> writer = create(name, rows.table());
        rows.rows().get().forEach(row -> {
            checkCancelled.run();
            writer.accept(row);
        });
        return writer;
    }

    private <R> RowWriter<R> create(String name, Table<R> table) {
        try {
            LoadedTable<R> created = database.create(table, isWanted);
            loaded.computeIfAbsent(name, key -> new ArrayList<>()).add(created);
            return created.rows;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private TableOutput outputFor(String name) {
        return new TableOutput() {
            @Override
            public <R> RowWriter<R> openWhole(Table<R> table) {
                return create(name, table);
            }

            @Override
            public void finish() {}
        };
    }
}
