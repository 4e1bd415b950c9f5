package org.heapspy.timeline;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** A few figures for each safepoint from {@code first} up to {@code end}. It never changes, and any thread may read it. */
public record FrameIndex(
        int first,
        int end,
        boolean inBytes,
        boolean knowsPauses,
        List<long[]> pages,
        int firstPage,
        List<String> names) {
    static final FrameIndex EMPTY = new FrameIndex(0, 0, false, true, List.of(), 0, List.of());
    static final int PAGE_ROWS = 1024;
    static final int COLUMNS = 11;

    public long index(int position) {
        return cell(position, 0);
    }

    public int event(int position) {
        return (int) cell(position, 1);
    }

    public long timeMicros(int position) {
        return cell(position, 2);
    }

    public long used(int position) {
        return cell(position, 3);
    }

    public long capacity(int position) {
        return cell(position, 4);
    }

    /** Of the collection that ends here, or {@link PauseFinder#NONE}. */
    public long pauseMicros(int position) {
        return cell(position, 5);
    }

    /** At the start of the collection that ends here, or else at the safepoint before. A pause within a cycle has none. */
    public long usedBefore(int position) {
        return cell(position, 6);
    }

    /** Only a simulation tells it. */
    public long allocated(int position) {
        return cell(position, 7);
    }

    /** The size beyond which the heap may not grow, where it is known. */
    public long limit(int position) {
        return cell(position, 8);
    }

    /** As {@link Run#nameOf} gives it. */
    public String name(int position) {
        return names.get((int) cell(position, 9));
    }

    public Readings.Phase phase(int position) {
        return Readings.Phase.values()[(int) cell(position, 10)];
    }

    /** The last position at which less than this had been allocated, or the one before the first. */
    public int lastAllocatedBelow(long bytes) {
        return new Span(first, end).firstWhere(at -> allocated(at) >= bytes) - 1;
    }

    public int size() {
        return end - first;
    }

    public boolean has(int position) {
        return position >= first && position < end;
    }

    public IntStream positions() {
        return IntStream.range(first, end);
    }

    /** Only those in a range, if one is given. */
    public FrameIndex limitedTo(@Nullable Span range) {
        int from = range == null ? first : Math.min(end, Math.max(first, range.from()));
        return range == null
                ? this
                : new FrameIndex(
                        from, Math.max(from, Math.min(end, range.to())), inBytes, knowsPauses, pages, firstPage, names);
    }

    /** The nearest safepoint of an event kind after a position ({@code direction} 1) or before it (-1). */
    public OptionalInt nextOf(int event, int position, int direction) {
        return IntStream.iterate(position + direction, this::has, at -> at + direction)
                .filter(at -> event(at) == event)
                .findFirst();
    }

    public PauseStatistics pauses() {
        return PauseStatistics.of(positions().mapToLong(this::pauseMicros), knowsPauses);
    }

    private long cell(int position, int column) {
        return pages.get(position / PAGE_ROWS - firstPage)[position % PAGE_ROWS * COLUMNS + column];
    }
}
