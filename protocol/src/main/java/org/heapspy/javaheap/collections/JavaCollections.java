package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

import java.util.Optional;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's collections in one heap, and their subclasses. Any thread may use it. Sizes and walks read numbers, so they
 * run within {@link JavaHeap#whileUnchanged}. A corrupt collection gives each entry that can still be reached, once.
 */
public final class JavaCollections {
    private final ObjectGraph graph;
    private final JdkClasses jdk;

    /** By class. */
    private final @Nullable Kind[] kinds;

    private final @Nullable Layout[] layouts;

    public JavaCollections(JavaHeap heap) {
        graph = heap.graph();
        jdk = new JdkClasses(heap);
        kinds = new Kind[heap.classes().size()];
        layouts = new Layout[kinds.length];
        heap.classes().forEach(this::define);
    }

    /** Empty for a class that is no collection. */
    public Optional<Kind> kindOf(JavaClass type) {
        return Optional.ofNullable(kinds[type.index()]);
    }

    /**
     * Uses the collection's own count, unless that is out of range. The size is {@link Readings#UNKNOWN}, and a walk is
     * empty, for a wrapper of an unknown class and for a key range, since only the program can compare keys.
     */
    public long size(int collection) {
        Selection selection = select(collection);
        return selection == null ? Readings.UNKNOWN : selection.size();
    }

    /** In the collection's own order, where it has one. An entry whose weak key was cleared has no key. */
    public void forEach(int collection, EntryVisitor visitor) {
        Selection selection = select(collection);
        if (selection != null) {
            selection.forEach(visitor);
        }
    }

    /**
     * The array that holds its elements or buckets, or {@link ObjectGraph#NONE}. A wrapper or a sub-list gives the whole array
     * of the collection behind it.
     */
    public int backingArray(int collection) {
        Selection selection = select(collection);
        return selection == null ? NONE : selection.backingArray();
    }

    /** Whether the class is used only inside collections, such as a node class. */
    public boolean isInternal(JavaClass type) {
        return jdk.isInternal(type);
    }

    private void define(JavaClass type) {
        for (JavaClass above : type.lineage().toList()) {
            for (CollectionTable.Row row : CollectionTable.rowsOf(above.name())) {
                var fields = new Fields(jdk, above, type);
                Layout layout = row.layout().apply(fields);
                if (fields.allFound()) {
                    kinds[type.index()] = row.kind();
                    layouts[type.index()] = layout;
                    return;
                }
            }
        }
    }

    /** Unwraps views in a loop, since a program that wraps a collection repeatedly would overflow a recursion. */
    private @Nullable Selection select(int collection) {
        var window = new Window();
        View.Part part = View.Part.ALL;
        int checkpoint = NONE;
        int at = collection;
        for (long steps = 1; at != NONE && at != checkpoint; steps++) {
            Layout layout = layouts[graph.classOf(at)];
            if (layout instanceof Structure structure) {
                return new Selection(structure, at, part, window);
            }
            if (!(layout instanceof View view) || !view.narrowing().apply(at, window)) {
                return null;
            }
            // Brent's cycle detection: the checkpoint moves at each power of two, so a cycle of wrappers returns to it.
            checkpoint = Long.bitCount(steps) == 1 ? at : checkpoint;
            boolean needsMap = isMap(at) || view.part() != View.Part.ALL;
            part = part == View.Part.ALL ? view.part() : part;
            at = view.wrapped().target(at);
            if (at != NONE && isMap(at) != needsMap) {
                return null;
            }
        }
        return null;
    }

    public boolean isMap(int object) {
        return kinds[graph.classOf(object)] == Kind.MAP;
    }
}
