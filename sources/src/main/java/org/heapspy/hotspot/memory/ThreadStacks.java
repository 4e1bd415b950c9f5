package org.heapspy.hotspot.memory;

import java.util.List;
import java.util.stream.LongStream;
import org.heapspy.column.ColumnStore;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongColumn;
import org.heapspy.javaheap.RawHeap;
import org.heapspy.model.Root;
import org.heapspy.model.StackFrame;

/**
 * The frames and the references of all stacks, in columns, since there may be millions. They are added from the innermost
 * frame outwards, and each thread is named when its stack ends. Once it is filled, any thread may read it.
 */
final class ThreadStacks {
    private static final List<Root.Kind> KINDS = List.of(Root.Kind.values());
    private static final int KIND_BITS = 5;
    private static final int FIRST_ROOM = 1 << 12;

    private final ColumnStore store;
    private final List<StackFrame> distinctFrames;
    private final long firstObject;
    private final long lastObject;

    /** For each thread, the index after its last frame. */
    private LongColumn frameEnds;

    private IntColumn frames;
    private LongColumn addresses;
    private IntColumn depthsAndKinds;
    private int threads;
    private long frameCount;
    private long rootCount;
    private long firstFrame;

    /** Only references to addresses from {@code firstObject} to {@code lastObject} are kept. */
    ThreadStacks(ColumnStore store, long firstObject, long lastObject, List<StackFrame> distinctFrames) {
        this.store = store;
        this.distinctFrames = distinctFrames;
        this.firstObject = firstObject;
        this.lastObject = lastObject;
        frameEnds = store.longs(FIRST_ROOM);
        frames = store.ints(FIRST_ROOM);
        addresses = store.longs(FIRST_ROOM);
        depthsAndKinds = store.ints(FIRST_ROOM);
    }

    /** The depth of the next frame to be added. */
    int depth() {
        return (int) (frameCount - firstFrame);
    }

    /** Adds a frame, and returns its depth. */
    int addFrame(VmMethods.Call call) {
        int depth = depth();
        frames = frames.withRoom(frameCount + 1, store);
        frames.set(frameCount++, call.index());
        addRoot(Root.Kind.POSSIBLE, call.mirror(), depth);
        return depth;
    }

    /** It leaves out what cannot be the address of an object. */
    void addRoot(Root.Kind kind, long address, int depth) {
        if (address >= firstObject && address <= lastObject && address % Long.BYTES == 0) {
            addRow(kind, address, depth);
        }
    }

    long roots() {
        return rootCount;
    }

    boolean hasLocalSince(long firstRoot, long address) {
        for (long row = firstRoot; row < rootCount; row++) {
            if (addresses.get(row) == address && kindIn(row) == Root.Kind.LOCAL_VARIABLE) {
                return true;
            }
        }
        return false;
    }

    void endThread(long object) {
        addRow(Root.Kind.THREAD, object, RawHeap.ABSENT);
        frameEnds = frameEnds.withRoom(threads + 1L, store);
        frameEnds.set(threads++, frameCount);
        firstFrame = frameCount;
    }

    int threads() {
        return threads;
    }

    List<StackFrame> frames(int thread) {
        return LongStream.range(thread == 0 ? 0 : frameEnds.get(thread - 1), frameEnds.get(thread))
                .mapToObj(frame -> distinctFrames.get(frames.get(frame)))
                .toList();
    }

    /** Roots that were added after the last thread belong to none. */
    void visit(RawHeap.RootVisitor visitor) {
        int thread = 0;
        for (long row = 0; row < rootCount; row++) {
            Root.Kind kind = kindIn(row);
            visitor.root(
                    kind,
                    addresses.get(row),
                    thread < threads ? thread : RawHeap.ABSENT,
                    depthsAndKinds.get(row) >> KIND_BITS);
            thread += kind == Root.Kind.THREAD ? 1 : 0;
        }
    }

    private Root.Kind kindIn(long row) {
        return KINDS.get(depthsAndKinds.get(row) & ((1 << KIND_BITS) - 1));
    }

    private void addRow(Root.Kind kind, long address, int depth) {
        addresses = addresses.withRoom(rootCount + 1, store);
        depthsAndKinds = depthsAndKinds.withRoom(rootCount + 1, store);
        addresses.set(rootCount, address);
        depthsAndKinds.set(rootCount++, depth << KIND_BITS | KINDS.indexOf(kind));
    }
}
