package org.heapspy.model;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.heapspy.column.Batches;
import org.heapspy.column.ColumnStore;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongColumn;
import org.jspecify.annotations.Nullable;

/**
 * The objects of a heap at one moment, without their references. An object is its position in address order, and there
 * may be two billion. It never changes, and any thread may read it.
 */
public class ObjectList {
    /** No object, as in a null reference. */
    public static final int NONE = -1;

    /** Only the first {@code size} elements of each column are valid. Sizes are {@linkplain #packed packed}. */
    public record Table(int size, LongColumn addresses, IntColumn classes, IntColumn sizes) {}

    private final Table table;
    private final List<HeapClass> classes;
    private final List<Extent> extents;
    private final ColumnStore store;
    private volatile @Nullable ClassSizes classSizes;

    public ObjectList(Table table, List<HeapClass> classes, List<Extent> extents, ColumnStore store) {
        this.table = table;
        this.classes = List.copyOf(classes);
        this.extents = List.copyOf(extents);
        this.store = store;
    }

    ObjectList(ObjectList objects, List<Extent> extents) {
        this(objects.table, objects.classes, extents, objects.store);
        classSizes = objects.classSizes;
    }

    /** A size of 2 GB or more is kept as a negative count of words, which is enough for the longest {@code long[]}. */
    public static int packed(long bytes) {
        return (int) (bytes <= Integer.MAX_VALUE ? bytes : Math.max(Integer.MIN_VALUE, -bytes / Long.BYTES));
    }

    public final int size() {
        return table.size;
    }

    public final long address(int object) {
        return table.addresses.get(object);
    }

    /** The shallow size, including the header. */
    public final long bytes(int object) {
        int packed = table.sizes.get(object);
        return packed >= 0 ? packed : -(long) packed * Long.BYTES;
    }

    /** A position in {@link #classes}. */
    public final int classOf(int object) {
        return table.classes.get(object);
    }

    public final List<HeapClass> classes() {
        return classes;
    }

    public final String className(int type) {
        return classes.get(type).name();
    }

    public final ClassSizes classSizes() {
        ClassSizes known = classSizes;
        if (known == null) {
            known = new ClassSizes(this);
            classSizes = known;
        }
        return known;
    }

    /** The instances of the matching classes, in address order. Meant for classes with few instances. */
    public final IntStream instancesOf(IntPredicate isWanted) {
        boolean[] wanted = new boolean[classes.size()];
        boolean any = false;
        for (int type = 0; type < wanted.length; type++) {
            wanted[type] = classSizes().instances(type) > 0 && isWanted.test(type);
            any |= wanted[type];
        }
        return Batches.onEachCore(any ? size() : 0, (from, to) -> {
                    IntStream.Builder found = IntStream.builder();
                    for (int object = from; object < to; object++) {
                        if (wanted[classOf(object)]) {
                            found.add(object);
                        }
                    }
                    return found.build();
                })
                .stream()
                .flatMapToInt(found -> found);
    }

    /** The same objects, laid out in tiles. */
    public final ObjectList within(List<Extent> newExtents) {
        return new ObjectList(this, newExtents);
    }

    /** In address order. */
    public final List<Extent> extents() {
        return extents;
    }

    /** The store for data that is derived from these objects. */
    public final ColumnStore store() {
        return store;
    }

    /** The first object at or after an address, or else {@link #size}. */
    public final int firstFrom(long address) {
        int low = 0;
        for (int high = size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (address(middle) < address) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The object that covers an address, or {@link #NONE}. */
    public final int at(long address) {
        int object = firstFrom(address + 1) - 1;
        return object >= 0 && address - address(object) < bytes(object) ? object : NONE;
    }

    /** The object that starts at an address, or {@link #NONE}. */
    public final int startingAt(long address) {
        int object = address == 0 ? size() : firstFrom(address);
        return object < size() && address(object) == address ? object : NONE;
    }

    public final Optional<Extent> extentOf(long address) {
        return extents.stream().filter(extent -> extent.has(address)).findFirst();
    }
}
