package org.heapspy.sim.heap;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Immix's area: blocks of lines, allocated by bumping through the runs of lines that the last trace left unmarked. */
public final class BlockArea extends Area {
    private static final int BLOCKS_PER_RESERVED = 12;

    /** How a block can be used for allocation. */
    public enum State {
        FREE,
        RECYCLABLE,
        FULL,
        EVACUATING,
        /** Empty, and held back to evacuate into. */
        RESERVED
    }

    private final Heap heap;
    private final RangeBitmap lines;
    private final int blockSize;
    private final State[] states;
    private final int[] liveWords;
    private final Deque<Integer> recyclable = new ArrayDeque<>();
    private final Deque<Integer> free = new ArrayDeque<>();
    private final Deque<Integer> reserve = new ArrayDeque<>();
    private final Bump ordinary = new Bump();
    private final Bump overflow = new Bump();
    private final Bump evacuation = new Bump();

    /** Takes as many whole blocks as fit, from the start of the heap. */
    public BlockArea(Heap heap, String name, long bytes) {
        super(name, Heap.BASE, Heap.wordsIn(bytes - bytes % heap.geometry().block()));
        this.heap = heap;
        lines = new RangeBitmap(heap.geometry().line());
        blockSize = Heap.wordsIn(heap.geometry().block());
        states = new State[(end() - start()) / blockSize];
        liveWords = new int[states.length];
        classifyBlocks();
    }

    @Override
    public int partSize() {
        return blockSize;
    }

    @Override
    public boolean isReserved(int address) {
        return stateAt(address) == State.RESERVED;
    }

    public RangeBitmap lines() {
        return lines;
    }

    public State stateAt(int address) {
        return states[blockOf(address)];
    }

    public long blocksThatAre(State state) {
        return Arrays.stream(states).filter(state::equals).count();
    }

    /** Returns {@link Heap#NULL} if there is no room. */
    public int allocate(int size) {
        // Put a medium object in an overflow block, since skipping every hole too small for it would waste them.
        if (size > lines.size() && !ordinary.fits(size) && (overflow.fits(size) || overflow.takeBlock(free))) {
            return overflow.allocate(size);
        }
        while (!ordinary.fits(size)) {
            if (!ordinary.nextHole() && !ordinary.takeBlock(recyclable) && !ordinary.takeBlock(free)) {
                return Heap.NULL;
            }
        }
        return ordinary.allocate(size);
    }

    /** Room in the reserve, or {@link Heap#NULL} once that is used up. */
    public int allocateCopy(int size) {
        return evacuation.fits(size) || evacuation.takeBlock(reserve) ? evacuation.allocate(size) : Heap.NULL;
    }

    /** Marks the sparsest blocks for evacuation, as many as the reserve should hold, and clears the line marks. */
    public void prepare() {
        int room = reserve.size() * blockSize;
        List<Integer> sparse = IntStream.range(0, states.length)
                .filter(block -> liveWords[block] > 0 && liveWords[block] < blockSize / 2)
                .boxed()
                .sorted(Comparator.comparingInt(block -> liveWords[block]))
                .toList();
        for (int block : sparse) {
            room -= liveWords[block];
            states[block] = room >= 0 ? State.EVACUATING : states[block];
        }
        lines.clear();
        Arrays.fill(liveWords, 0);
    }

    public void markLines(int object) {
        lines.set(object, object + heap.sizeOf(object));
        liveWords[blockOf(object)] += heap.sizeOf(object);
    }

    /** Classifies each block as free, reserved, recyclable or full by its line marks. */
    public void classifyBlocks() {
        Stream.of(recyclable, free, reserve).forEach(Deque::clear);
        Stream.of(ordinary, overflow, evacuation).forEach(Bump::reset);
        for (int block = states.length - 1; block >= 0; block--) {
            int marked = lines.count(startOf(block), startOf(block + 1));
            if (marked == 0 && reserve.size() <= states.length / BLOCKS_PER_RESERVED) {
                classify(block, State.RESERVED, reserve);
            } else if (marked == 0) {
                classify(block, State.FREE, free);
            } else if (marked < blockSize / lines.size()) {
                classify(block, State.RECYCLABLE, recyclable);
            } else {
                states[block] = State.FULL;
            }
        }
    }

    private void classify(int block, State state, Deque<Integer> list) {
        states[block] = state;
        list.push(block);
    }

    private int blockOf(int address) {
        return (address - start()) / blockSize;
    }

    private int startOf(int block) {
        return start() + block * blockSize;
    }

    /** A pointer that advances through one hole of one block. */
    private final class Bump {
        private int cursor;
        private int limit;
        private int blockEnd;

        void reset() {
            cursor = 0;
            limit = 0;
            blockEnd = 0;
        }

        boolean fits(int size) {
            return size <= limit - cursor;
        }

        int allocate(int size) {
            cursor += size;
            return cursor - size;
        }

        boolean takeBlock(Deque<Integer> list) {
            if (list.isEmpty()) {
                return false;
            }
            int block = list.pop();
            states[block] = State.FULL;
            limit = startOf(block);
            blockEnd = startOf(block + 1);
            return nextHole();
        }

        boolean nextHole() {
            if (limit == blockEnd) {
                return false;
            }
            cursor = lines.next(false, limit, blockEnd);
            limit = lines.next(true, cursor, blockEnd);
            return cursor < limit;
        }
    }
}
