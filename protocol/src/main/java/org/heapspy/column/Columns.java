package org.heapspy.column;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** The named columns of one index. Once it has been filled, they are only read. */
public final class Columns {
    public interface Allocator {
        Segments column(String name, long bytes);
    }

    private final Allocator allocator;
    private final Map<String, Segments> byName = new LinkedHashMap<>();

    public Columns(Allocator allocator) {
        this.allocator = allocator;
    }

    public IntColumn newInts(String name, long size) {
        return new IntColumn(add(name, size * Integer.BYTES));
    }

    public LongColumn newLongs(String name, long size) {
        return new LongColumn(add(name, size * Long.BYTES));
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
        return new IntColumn(requireNonNull(byName.get(name), name));
    }

    public LongColumn longs(String name) {
        return new LongColumn(requireNonNull(byName.get(name), name));
    }

    public long[] array(String name) {
        LongColumn column = longs(name);
        return LongStream.range(0, column.size()).map(column::get).toArray();
    }

    public Segments add(String name, long bytes) {
        Segments segments = allocator.column(name, bytes);
        byName.put(name, segments);
        return segments;
    }

    public Map<String, Segments> all() {
        return Collections.unmodifiableMap(byName);
    }
}
