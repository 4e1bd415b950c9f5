package org.heapspy.column;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/** The named columns of one index. Several threads may make them. Once the index has been filled, they are only read. */
public final class Columns {
    private static final String RANGE = "-range";

    /** Allocates a column that does not fit in a Java array. */
    public interface Allocator {
        Segments column(String name, long bytes);
    }

    private final ColumnStore store;
    private final Allocator allocator;
    private final Map<String, IntColumn> byName = new ConcurrentHashMap<>();

    public Columns(ColumnStore store, Allocator allocator) {
        this.store = store;
        this.allocator = allocator;
    }

    public IntColumn newInts(String name, long size) {
        IntColumn column = ArrayColumn.ifRoom(size, store)
                .orElseGet(() -> allocator.column(name, size * Integer.BYTES).column());
        add(name, column);
        return column;
    }

    public LongColumn newLongs(String name, long size) {
        return newLongs(name, size, LongColumn.Range.ALL);
    }

    /** Stores each value in four bytes if the range allows, and otherwise in eight. */
    public LongColumn newLongs(String name, long size, LongColumn.Range range) {
        if (range.isNarrow()) {
            put(name + RANGE, range.least(), range.most(), range.shift());
        }
        return new LongColumn(newInts(name, range.intsFor(size)), range);
    }

    public void put(String name, long... values) {
        LongColumn column = newLongs(name, values.length);
        for (int index = 0; index < values.length; index++) {
            column.set(index, values[index]);
        }
    }

    /** For the names of classes and fields, and never for a program's values. */
    public void putNames(String name, List<String> names) {
        put(
                name,
                names.stream()
                        .flatMapToLong(each -> LongStream.concat(
                                LongStream.of(each.length()), each.chars().asLongStream()))
                        .toArray());
    }

    public List<String> names(String name) {
        LongColumn column = longs(name);
        List<String> names = new ArrayList<>();
        for (long at = 0; at < column.size(); ) {
            char[] characters = new char[(int) column.get(at++)];
            for (int index = 0; index < characters.length; index++) {
                characters[index] = (char) column.get(at++);
            }
            names.add(new String(characters));
        }
        return names;
    }

    public IntColumn ints(String name) {
        return requireNonNull(byName.get(name), name);
    }

    public LongColumn longs(String name) {
        if (!byName.containsKey(name + RANGE)) {
            return new LongColumn(ints(name), LongColumn.Range.ALL);
        }
        long[] range = array(name + RANGE);
        return new LongColumn(ints(name), new LongColumn.Range(range[0], range[1], (int) range[2]));
    }

    public long[] array(String name) {
        LongColumn column = longs(name);
        return LongStream.range(0, column.size()).map(column::get).toArray();
    }

    public void add(String name, IntColumn column) {
        byName.put(name, column);
    }

    /** In the order of their names. */
    public Map<String, IntColumn> all() {
        return new TreeMap<>(byName);
    }
}
