package org.heapspy.tuningfork;

import static java.util.Objects.requireNonNull;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** Sorts a trace's events stably by tick, by merging runs that are already in order. Only the runs stay in memory. */
final class EventOrder {
    private static final int CHUNK_PREFIX_BYTES = 8;
    private static final int MOST_STRETCHES = 1_000_000;

    private final Definitions definitions;
    private final List<Stretch> chunks = new ArrayList<>();
    private final Queue<Stretch> stretches = new PriorityQueue<>(
            Comparator.comparingLong((Stretch each) -> each.tick).thenComparingInt(each -> each.at));
    private ByteBuffer spooled = ByteBuffer.allocate(0);
    private @Nullable Stretch cutChunk;
    private int unreadableChunks;

    private static final class Stretch {
        final int feedlet;
        int at;
        int end;
        long tick;

        Stretch(int feedlet, int at, int end) {
            this.feedlet = feedlet;
            this.at = at;
            this.end = end;
        }
    }

    EventOrder(Definitions definitions) {
        this.definitions = definitions;
    }

    void addChunk(int offset, byte[] body, boolean cut) throws UnsupportedInputException {
        if (body.length > CHUNK_PREFIX_BYTES) {
            requireRoom(chunks);
            var chunk = new Stretch(ByteBuffer.wrap(body).getInt(), offset + CHUNK_PREFIX_BYTES, offset + body.length);
            chunks.add(chunk);
            cutChunk = cut ? chunk : null;
        }
    }

    /** Goes through the events in the order of the file, once all their types are known. */
    void index(ByteBuffer contents, Consumer<Event> each, Runnable between) throws UnsupportedInputException {
        spooled = contents;
        for (Stretch chunk : chunks) {
            between.run();
            Stretch rising = null;
            long lastTick = 0;
            for (Event event = take(chunk); event != null; event = take(chunk)) {
                if (rising == null || event.tick() < lastTick) {
                    requireRoom(stretches);
                    rising = new Stretch(chunk.feedlet, event.offset(), chunk.at);
                    rising.tick = event.tick();
                    stretches.add(rising);
                }
                rising.end = chunk.at;
                lastTick = event.tick();
                each.accept(event);
            }
            unreadableChunks += chunk.at < chunk.end && chunk != cutChunk ? 1 : 0;
        }
    }

    void forEach(Consumer<Event> each) {
        for (Stretch next = stretches.poll(); next != null; next = stretches.poll()) {
            each.accept(requireNonNull(take(next)));
            if (next.at < next.end) {
                next.tick = spooled.getLong(next.at);
                stretches.add(next);
            }
        }
    }

    List<Warning> warnings() {
        return unreadableChunks == 0
                ? List.of()
                : List.of(Warning.of(Warning.Kind.TUNING_FORK_CHUNKS_DAMAGED).counting(unreadableChunks));
    }

    private @Nullable Event take(Stretch stretch) {
        int offset = stretch.at;
        ByteBuffer rest = spooled.slice(offset, stretch.end - offset);
        try {
            long tick = rest.getLong();
            EventType type = definitions.types.get(rest.getInt());
            if (type == null) {
                return null;
            }
            var event = new Event(offset, stretch.feedlet, tick, type, type.values(rest));
            stretch.at += rest.position();
            return event;
        } catch (BufferUnderflowException end) {
            return null;
        }
    }

    private static void requireRoom(Collection<Stretch> held) throws UnsupportedInputException {
        if (held.size() >= MOST_STRETCHES) {
            throw UnsupportedInputException.pastLimit(MOST_STRETCHES, "separate stretches of events");
        }
    }
}
