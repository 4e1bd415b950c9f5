package org.heapspy.openj9.trace;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.heapspy.reading.Spool;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.source.Warning;

/** A trace's buffers by thread, and their entries merged by time. */
final class Buffers {
    static final int NAME_AT = 64;
    private static final int MOST_BUFFERS = 2_000_000;

    private final TraceHeader header;
    private final Map<Long, List<Buffer>> threads = new HashMap<>();
    private long latestTicks;
    private long latestMillis;
    private int count;
    private int skipped;

    /**
     * One buffer, whose data starts at offset {@code first} in the spool. {@code newest} is relative to that offset,
     * and is negative if no entry ends in the buffer.
     */
    record Buffer(long thread, long beginTicks, long lastTicks, int nameAt, int first, int length, int newest) {}

    Buffers(TraceHeader header) {
        this.header = header;
        latestTicks = header.startTicks;
        latestMillis = header.startMillis;
    }

    /** Reads the next buffer, or returns false at the end of the file. */
    boolean readNext(InputStream in, Spool spool) throws IOException {
        byte[] bytes = in.readNBytes(header.bufferBytes);
        if (bytes.length == 0) {
            return false;
        } else if (bytes.length < header.bufferBytes) {
            throw new EOFException();
        } else if (++count > MOST_BUFFERS) {
            throw UnsupportedInputException.pastLimit(MOST_BUFFERS, "buffers");
        }
        ByteBuffer fields = ByteBuffer.wrap(bytes).order(header.order);
        int first = fields.getInt(56);
        int next = fields.getInt(60);
        if (first < NAME_AT || first >= bytes.length || (next != -1 && (next < first || next > bytes.length))) {
            skipped++;
            return true;
        }
        latestTicks = Math.max(latestTicks, fields.getLong(16));
        latestMillis = Math.max(latestMillis, fields.getLong(24));
        int at = spool.append(bytes);
        var buffer = new Buffer(
                fields.getLong(32),
                fields.getLong(8),
                fields.getLong(0),
                at + NAME_AT,
                at + first,
                bytes.length - first,
                Math.min(next, bytes.length - 1) - first);
        threads.computeIfAbsent(buffer.thread, thread -> new ArrayList<>()).add(buffer);
        return true;
    }

    TraceClock clock() {
        return new TraceClock(
                header,
                Math.max(1, (latestTicks - header.startTicks) / Math.max(1, latestMillis - header.startMillis)));
    }

    /** Visits all entries in time order. {@code types} gives each entry's type, which determines its nesting depth. */
    void merge(ByteBuffer contents, ToIntFunction<Tracepoint> types, Consumer<Tracepoint> each, Runnable between) {
        boolean rings = header.rings && threads.values().stream().allMatch(own -> own.size() == 1);
        Queue<ThreadEntries> waiting = new PriorityQueue<>(
                Comparator.comparingLong((ThreadEntries thread) -> thread.peek().ticks())
                        .thenComparing(thread -> thread.peek().thread(), Long::compareUnsigned));
        for (List<Buffer> own : threads.values()) {
            // Sort by time, since a trace file of limited size wraps around.
            own.sort(Comparator.comparingLong(Buffer::beginTicks));
            Optional.of(new ThreadEntries(contents, own, rings, types, between))
                    .filter(ThreadEntries::hasNext)
                    .ifPresent(waiting::add);
        }
        for (ThreadEntries thread = waiting.poll(); thread != null; thread = waiting.poll()) {
            each.accept(thread.next());
            if (thread.hasNext()) {
                waiting.add(thread);
            }
        }
    }

    List<Warning> warnings() {
        return skipped == 0
                ? List.of()
                : List.of(Warning.of(Warning.Kind.TRACE_BUFFERS_DAMAGED).counting(skipped, count));
    }
}
