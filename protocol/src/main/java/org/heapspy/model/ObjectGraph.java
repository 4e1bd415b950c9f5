package org.heapspy.model;

import java.util.List;
import java.util.Optional;

/**
 * The objects of a heap at one moment, and their references. An object is its position in address order, and there may
 * be a hundred million. It never changes, and any thread may read it.
 */
public interface ObjectGraph {
    /** No object, as in a null reference. */
    int NONE = -1;

    /** Addresses that the tiles of a space stand for, from {@code firstTile} on. */
    record Extent(int spaceId, int firstTile, long start, long bytes, long tileBytes) {
        public boolean has(long address) {
            return address >= start && address - start < bytes;
        }

        public boolean hasTile(int space, int tile) {
            return space == spaceId && has(startOf(tile));
        }

        public int tileOf(long address) {
            return firstTile + (int) ((address - start) / tileBytes);
        }

        public long startOf(int tile) {
            return start + (tile - firstTile) * tileBytes;
        }
    }

    /** A field or an element, as text. {@code target} is the object that it points to, or {@link #NONE}. */
    record Value(String name, String text, int target) {}

    int size();

    long address(int object);

    /** As it lies in the heap, with its header. */
    long bytes(int object);

    int classOf(int object);

    int classes();

    /** In source form, as in {@code int[]}. */
    String className(int type);

    /** A graph may leave out the references that are null. */
    int references(int object);

    int target(int object, int reference);

    /** As {@link #target}, but {@link #NONE} if the reference is weak, soft or phantom. */
    default int strongTarget(int object, int reference) {
        return target(object, reference);
    }

    /** A field's name, or {@code [index]}. It may read a file. */
    String referenceName(int object, int reference);

    List<Root> roots();

    /** In address order. */
    List<Extent> extents();

    /** What the program calls it, or empty. */
    default String name(int object) {
        return "";
    }

    /** Whether it stands for a class, whose {@link #name} it then has, and whose static fields are its references. */
    default boolean isClass(int object) {
        return false;
    }

    default GcHeader header(int object) {
        return GcHeader.UNKNOWN;
    }

    /** What stays the same when it moves, as far as the source can tell. */
    default long identity(int object) {
        return address(object);
    }

    /** The object with an identity, or {@link #NONE}. */
    default int find(long identity) {
        return at(identity);
    }

    /** Where a reference really points: at the old place of its target, until the collector has updated it. */
    default int pointsAt(int object, int reference) {
        return target(object, reference);
    }

    /** Its contents, which may be secret, up to a number of them. It may read a file. */
    default List<Value> values(int object, int most) {
        return List.of();
    }

    default Optional<CollectorState> collector() {
        return Optional.empty();
    }

    /** Whether it is a real VM's, which is too large to store with each frame. */
    default boolean isReal() {
        return collector().isEmpty();
    }

    /** False if objects or roots are missing, so that what is reachable and retained is uncertain. */
    default boolean isWhole() {
        return true;
    }

    /** Whether it has only the objects of one tile and no roots, so that nothing can be said of what is alive. */
    default boolean isExcerpt() {
        return false;
    }

    /** False if some roots are only possible ones, and some kinds of root could not be read. */
    default boolean hasExactRoots() {
        return true;
    }

    /** Where to keep arrays with an element for each object. */
    default ArrayStore arrays() {
        return ArrayStore.JAVA_HEAP;
    }

    /** The first object at or after an address, or else {@link #size}. */
    default int firstFrom(long address) {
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
    default int at(long address) {
        int object = firstFrom(address + 1) - 1;
        return object >= 0 && address - address(object) < bytes(object) ? object : NONE;
    }

    default Optional<Extent> extentOf(long address) {
        return extents().stream().filter(extent -> extent.has(address)).findFirst();
    }

    default Optional<Extent> extentOf(int spaceId, int tile) {
        return extents().stream()
                .filter(extent -> extent.hasTile(spaceId, tile))
                .findFirst();
    }
}
