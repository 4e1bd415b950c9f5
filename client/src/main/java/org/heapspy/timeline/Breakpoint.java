package org.heapspy.timeline;

import java.util.BitSet;
import org.heapspy.analysis.conditions.Condition;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;

/** A condition on a safepoint and the one before it. Each frame is boiled down to a reading, so that none need be kept. */
public sealed interface Breakpoint {
    /** The reading of a frame that lacks the figure. It is passed over, and the next is compared with the last known. */
    long UNKNOWN = Long.MIN_VALUE;

    String label();

    long reading(Frame frame);

    default boolean isHit(long before, long now) {
        return before != UNKNOWN && now != UNKNOWN && before != now;
    }

    static Breakpoint atEvent(int event, Timeline timeline) {
        return new When(
                "the event " + timeline.run().events().get(event), Condition.atEvent(timeline.run(), event), timeline);
    }

    /** A condition holds. The timeline gives the collection that ends at a frame. */
    record When(@Override String label, Condition condition, Timeline timeline) implements Breakpoint {
        @Override
        public long reading(Frame frame) {
            RunIndex index = timeline.index();
            GcCollection ended = index.collectionOf(frame).stream()
                    .filter(row -> index.collectionTable().lastSafepoint(row)
                            == frame.safepoint().index())
                    .mapToObj(index.collectionTable()::get)
                    .findFirst()
                    .orElse(null);
            return condition.holds(frame, ended) ? 1 : 0;
        }

        @Override
        public boolean isHit(long before, long now) {
            return now == 1;
        }
    }

    /** Any value or control bit of any of the tiles changes. */
    record TilesChange(@Override String label, int spaceId, BitSet tiles) implements Breakpoint {
        private static final long NO_VALUE = Long.MIN_VALUE;

        @Override
        public long reading(Frame frame) {
            return frame.space(spaceId).map(this::digest).orElse(0L);
        }

        private long digest(Space space) {
            long digest = 1;
            for (int tile = tiles.nextSetBit(0); tile >= 0 && tile < space.tiles(); tile = tiles.nextSetBit(tile + 1)) {
                digest = mix(digest, space.controlOf(tile));
                for (StreamData data : space.streams()) {
                    digest = mix(digest, data.has(tile) ? data.value(tile) : NO_VALUE);
                }
            }
            return digest;
        }

        private static long mix(long digest, long value) {
            return Long.rotateLeft((digest ^ value) * 0x9e3779b97f4a7c15L, 29);
        }
    }

    /** The figure at {@code item} in a stream's summary goes from below the threshold to at least that, or back. */
    record SummaryCrosses(@Override String label, int spaceId, int stream, int item, long threshold)
            implements Breakpoint {
        @Override
        public long reading(Frame frame) {
            return frame.space(spaceId)
                    .filter(space -> stream < space.streams().size())
                    .map(space -> space.streams().get(stream).summary())
                    .filter(summary -> item < summary.length)
                    .map(summary -> summary[item] >= threshold ? 1L : 0L)
                    .orElse(UNKNOWN);
        }
    }
}
