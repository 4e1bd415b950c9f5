package org.heapspy.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Builders;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.heapspy.json.JsonLinesReader;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Stall;
import org.heapspy.model.Vm;
import org.heapspy.model.VmProcess;
import org.heapspy.table.CollectionColumns;
import org.heapspy.table.Column;
import org.heapspy.table.StallColumns;
import org.heapspy.table.Table;
import org.heapspy.table.Type;
import org.heapspy.testing.Collected;

/** Each column of a table that is read back has the value that was written, or is still unknown. */
class RoundTripTest {
    private static final Arbitrary<Long> NUMBERS = Arbitraries.longs().between(0, 1L << 44);
    private static final Arbitrary<Long> PERHAPS = Arbitraries.oneOf(NUMBERS, Arbitraries.just(Readings.UNKNOWN));
    private static final Arbitrary<Integer> PROCESSES = Arbitraries.integers().between(0, 3);
    private static final Arbitrary<String> TEXTS = Arbitraries.oneOf(
            Arbitraries.strings().ofMaxLength(12), Arbitraries.of("", "Pause \"Remark\"", "{\"scope\":1}\n"));

    @Property(tries = 500)
    void collectionsReadBack(@ForAll("collections") GcCollection written) throws IOException {
        GcCollection read = readBack(CollectionColumns.TABLE, written, GcCollection.class);

        // The frames of a file of collections are numbered afresh.
        assertSameCells(CollectionColumns.TABLE.without(CollectionColumns.SAFEPOINT::equals), written, read);
        assertThat(read.pauses())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("safepoint")
                .isEqualTo(written.pauses());
    }

    @Property(tries = 200)
    void stallsReadBack(@ForAll("stalls") Stall written) throws IOException {
        assertThat(readBack(StallColumns.TABLE, written, Stall.class)).isEqualTo(written);
    }

    /** Otherwise a new column that is not read back would pass for one that is. */
    @Example
    void theGeneratorsFillEveryColumn() {
        assertThat(filled(CollectionColumns.TABLE, collections()))
                .containsExactlyInAnyOrderElementsOf(CollectionColumns.TABLE.names());
        assertThat(filled(StallColumns.TABLE, stalls()))
                .containsExactlyInAnyOrderElementsOf(StallColumns.TABLE.names());
    }

    @Example
    void aUsersValuesAreLeftOutOfEveryFormat() throws IOException {
        Table<String> table = new Table<>(List.of(
                Column.number("length", "Length", Type.COUNT, String::length),
                Column.<String>text("example", "Example", row -> row).withUserValues()));

        assertThat(written(Format.JSONL, table, "secret")).isEqualTo("{\"length\":6}\n");
        assertThat(written(Format.CSV, table, "secret")).isEqualTo("length\n6\n");
    }

    @Provide
    Arbitrary<GcCollection> collections() {
        Arbitrary<GcCollection.Pause> pauses = Combinators.combine(TEXTS, NUMBERS, NUMBERS)
                .as((name, start, length) -> new GcCollection.Pause(name, start, length, 0));
        Arbitrary<GcCollection.CpuTimes> times = Arbitraries.oneOf(
                Combinators.combine(NUMBERS, NUMBERS, NUMBERS).as(GcCollection.CpuTimes::new),
                Arbitraries.just(GcCollection.CpuTimes.UNKNOWN));
        return Builders.withBuilder(() -> new CollectionBuilder(0, GcCollection.Scope.FULL, ""))
                .use(PERHAPS)
                .inSetter((gc, id) -> gc.gcId = id)
                .use(Arbitraries.of(GcCollection.Scope.class))
                .inSetter((gc, scope) -> gc.scope = scope)
                .use(TEXTS)
                .inSetter((gc, name) -> gc.name = name)
                .use(Arbitraries.of(GcCollection.Cause.class))
                .inSetter((gc, cause) -> gc.cause = cause)
                .use(TEXTS)
                .inSetter((gc, text) -> gc.causeText = gc.cause == GcCollection.Cause.UNKNOWN ? "" : text)
                .use(NUMBERS.list().ofSize(2))
                .inSetter((gc, ends) -> ends.forEach(gc::addTime))
                .use(pauses.list().ofMaxSize(4))
                .inSetter((gc, all) -> all.forEach(gc::addPause))
                .use(Arbitraries.longs().between(0, 3))
                .inSetter(RoundTripTest::leaveUnlisted)
                .use(Arbitraries.of(GcCollection.Failure.class).set())
                .inSetter((gc, all) -> gc.failures.addAll(all))
                .use(PERHAPS)
                .inSetter((gc, millis) -> gc.endEpochMillis = millis)
                .use(Combinators.combine(PERHAPS, PERHAPS, PERHAPS).as(GcCollection.MemoryUse::new))
                .inSetter((gc, use) -> gc.heap = use)
                .use(PERHAPS)
                .inSetter((gc, bytes) -> gc.promotedBytes = bytes)
                .use(Arbitraries.of(true, false))
                .inSetter((gc, flag) -> gc.estimated = flag)
                .use(PERHAPS)
                .inSetter((gc, bytes) -> gc.setUseAfter(GcCollection.Pool.METASPACE, bytes, bytes))
                .use(times)
                .inSetter((gc, cpu) -> gc.cpu = cpu)
                .use(NUMBERS.list().ofMaxSize(15))
                .inSetter((gc, ages) -> gc.survivorBytesByAge.addAll(ages))
                .use(NUMBERS)
                .inSetter((gc, safepoint) -> gc.addFrame(safepoint, gc.endMicros(), Readings.NONE))
                .build(CollectionBuilder::build)
                .flatMap(gc -> PROCESSES.map(index -> gc.within(new VmProcess(index, "", 0, 0, Vm.UNKNOWN))));
    }

    @Provide
    Arbitrary<Stall> stalls() {
        return Combinators.combine(Arbitraries.of(Stall.Kind.class), NUMBERS, PERHAPS, TEXTS, PERHAPS, PROCESSES)
                .as(Stall::new)
                .filter(stall -> stall.micros() != Readings.UNKNOWN || stall.stoppedMicros() != Readings.UNKNOWN);
    }

    /** One pause has no known length, and several have a sum that fits between the collection's ends. */
    private static void leaveUnlisted(CollectionBuilder gc, long count) {
        if (!gc.hasPauses() && count > 0) {
            gc.unlisted = new GcCollection.UnlistedPauses(
                    count,
                    count == 1 ? Readings.UNKNOWN : (gc.endMicros() - gc.build().startMicros()) / count);
        }
    }

    private static <R> void assertSameCells(Table<R> table, R written, R read) {
        assertThat(table.cells(read)).isEqualTo(table.cells(written));
    }

    private static <R> Stream<String> filled(Table<R> table, Arbitrary<? extends R> rows) {
        return rows.sampleStream()
                .limit(500)
                .flatMap(row -> table.cells(row).keySet().stream())
                .distinct();
    }

    private static <R, T extends Report> T readBack(Table<R> table, R row, Class<T> kind) throws IOException {
        var run = new Collected();
        var reader = new JsonLinesReader(run, () -> 1);
        written(Format.JSONL, table, row).lines().forEach(reader::line);
        assertThat(reader.refusal()).isEmpty();
        reader.finish();
        assertThat(run.reports(kind)).hasSize(1);
        return run.reports(kind).get(0);
    }

    private static <R> String written(Format format, Table<R> table, R row) throws IOException {
        var out = new StringWriter();
        format.to(out).open(table).writeAll(Stream.of(row));
        return out.toString();
    }
}
