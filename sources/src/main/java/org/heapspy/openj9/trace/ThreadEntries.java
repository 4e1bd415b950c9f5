package org.heapspy.openj9.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToIntFunction;

/** One thread's entries, a buffer at a time. An entry ends with its length, so a buffer can only be walked backwards. */
final class ThreadEntries {
    private static final int LONG_ENTRY = 4;
    private static final int MARKER = 8;
    private static final int CLOCK_WRAP = 0;
    private static final int LOST_BUFFERS = 0x100;
    private static final int NAME_AT = 11;
    private static final int FIRST_NUMBER = 257;
    private static final int LONGEST_ENTRY = 0xffff + LONG_ENTRY;

    /** Timestamps may be slightly out of order, so this many entries are held back for sorting. */
    private static final int HELD_BACK = 16;

    private static final String THREAD_END = "dg.262";

    private final ByteBuffer contents;
    private final ToIntFunction<Tracepoint> types;
    private final Iterator<Buffers.Buffer> buffers;
    private final boolean ring;
    private final Runnable between;
    private final Deque<Tracepoint> walked = new ArrayDeque<>();
    private Deque<Tracepoint> ready = new ArrayDeque<>();
    private int depth;

    /** Carried over from the previous buffer: its last length byte, and the start of an entry that spans both. */
    private byte[] carried = new byte[0];

    ThreadEntries(
            ByteBuffer contents,
            List<Buffers.Buffer> buffers,
            boolean ring,
            ToIntFunction<Tracepoint> types,
            Runnable between) {
        this.types = types;
        this.contents = contents;
        this.buffers = buffers.iterator();
        this.ring = ring;
        this.between = between;
    }

    boolean hasNext() {
        while (ready.size() < HELD_BACK && buffers.hasNext()) {
            between.run();
            open(buffers.next());
            List<Tracepoint> known = new ArrayList<>(ready);
            while (!walked.isEmpty()) {
                known.add(nested(walked.removeFirst()));
            }
            known.sort(Comparator.comparingLong(Tracepoint::ticks));
            ready = new ArrayDeque<>(known);
        }
        return !ready.isEmpty();
    }

    Tracepoint peek() {
        return ready.getFirst();
    }

    Tracepoint next() {
        return ready.removeFirst();
    }

    /** An exit is shown at the depth that it returns to. */
    private Tracepoint nested(Tracepoint point) {
        int type = types.applyAsInt(point);
        int shown = Math.max(0, type == 4 || type == 5 ? depth - 1 : depth);
        int next = type == 2 || type == 3 ? shown + 1 : shown;
        depth = point.id().equals(THREAD_END) ? 0 : next;
        return point.atDepth(shown);
    }

    private void open(Buffers.Buffer buffer) {
        ByteBuffer data = contents.slice(buffer.first(), buffer.length());
        ByteBuffer joined =
                ByteBuffer.allocate(carried.length + buffer.length()).order(contents.order());
        int newest = buffer.newest();
        if (ring && newest >= 0) {
            joined.put(data.slice(newest + 1, buffer.length() - newest - 1)).put(data.slice(0, newest + 1));
            walk(buffer, joined, buffer.length() - 1, 1);
        } else if (!ring) {
            int own = carried.length;
            joined.put(carried).put(data);
            if (newest >= 0) {
                walk(buffer, joined, own + newest, own);
            }
            int from = newest < 0 ? 0 : own + newest;
            carried = joined.capacity() - from > LONGEST_ENTRY + buffer.length()
                    ? new byte[0]
                    : Arrays.copyOfRange(joined.array(), from, joined.capacity());
        }
    }

    /**
     * Walks a buffer backwards. An entry that starts before offset {@code own} is complete only if it starts where the
     * previous buffer's last entry ended.
     */
    private void walk(Buffers.Buffer buffer, ByteBuffer bytes, int newest, int own) {
        String name = text(contents, buffer.nameAt(), buffer.first(), '\0');
        long high = buffer.lastTicks() >>> 32;
        for (int end = newest; end >= own && bytes.get(end) != 0; ) {
            int length = bytes.get(end) & 0xff;
            boolean isLong = length == LONG_ENTRY;
            if (isLong) {
                if (end < LONG_ENTRY || bytes.getShort(end - 3) != 0) {
                    return;
                }
                length = (bytes.get(end - 1) & 0xff) << 8 | (bytes.get(end - LONG_ENTRY) & 0xff);
                end -= LONG_ENTRY;
            }
            end -= length;
            if (end < own - 1 && end != 0) {
                return;
            } else if (length >= MARKER) {
                ByteBuffer entry = bytes.slice(end + 1, length - 1).order(bytes.order());
                int number = (entry.get(1) & 0x3f) << 8 | (entry.get(2) & 0xff);
                long low = Integer.toUnsignedLong(entry.getInt(3));
                if (length > MARKER) {
                    addEntry(entry, number, high << 32 | low, buffer.thread(), name);
                } else if (number == CLOCK_WRAP) {
                    high = low;
                } else if (number == LOST_BUFFERS && low > 0) {
                    long ticks = walked.isEmpty()
                            ? buffer.beginTicks()
                            : walked.getFirst().ticks();
                    walked.addFirst(new Tracepoint(ticks, buffer.thread(), name, "", 0, entry, low, 0));
                }
            }
        }
    }

    private void addEntry(ByteBuffer entry, int number, long ticks, long thread, String threadName) {
        int nameBytes = entry.limit() > NAME_AT ? entry.getInt(7) : 0;
        if (nameBytes > 0 && nameBytes <= entry.limit() - NAME_AT) {
            String component = text(entry, NAME_AT, NAME_AT + nameBytes, '(');
            boolean internal = component.equals("INTERNALTRACECOMPONENT");
            walked.addFirst(new Tracepoint(
                    ticks,
                    thread,
                    threadName,
                    internal ? "dg" : component,
                    internal ? number : number - FIRST_NUMBER,
                    entry.position(NAME_AT + nameBytes).slice().order(contents.order()),
                    0,
                    0));
        }
    }

    private static String text(ByteBuffer bytes, int from, int limit, char terminator) {
        int end = from;
        while (end < limit && bytes.get(end) != terminator) {
            end++;
        }
        byte[] text = new byte[end - from];
        bytes.get(from, text);
        return new String(text, UTF_8);
    }
}
