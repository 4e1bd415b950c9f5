package org.heapspy.recording;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.jspecify.annotations.Nullable;

/** Turns frames into key and delta records. */
final class FrameEncoder {
    // These two bound the work of a seek, whatever the length of the run.
    private static final int MAX_DELTAS = 255;
    private static final int DELTA_BYTES_PER_KEY_BYTE = 4;
    private static final int LONGEST_GAP = 255;

    private final Packer front = new Packer();
    private Packer plain = new Packer();
    private Packer back = new Packer();
    private final Map<Integer, Space> previous = new HashMap<>();
    private byte[] gaps = new byte[0];
    private int[] patches = new int[0];
    private int deltasLeft;
    private long deltaBytesLeft;

    boolean nextIsKey() {
        return deltasLeft <= 0 || deltaBytesLeft <= 0;
    }

    void release() {
        previous.clear();
        plain = new Packer();
        back = new Packer();
        gaps = new byte[0];
        patches = new int[0];
        deltasLeft = 0;
    }

    /** The pieces are good until the next call. */
    ByteBuffer[] encode(Frame frame, Outline outline) {
        boolean key = nextIsKey();
        plain.clear().number(frame.spaces().size());
        frame.spaces().forEach(space -> write(space, key ? null : previous.get(space.id())));
        previous.clear();
        frame.spaces().forEach(space -> previous.put(space.id(), space));
        back.clear().compressed(plain);
        deltasLeft = key ? MAX_DELTAS : deltasLeft - 1;
        deltaBytesLeft = key ? (long) DELTA_BYTES_PER_KEY_BYTE * plain.size() : deltaBytesLeft - plain.size();
        return Chunk.pack(key ? Chunk.Kind.KEY : Chunk.Kind.DELTA, outline.write(front.clear()), back);
    }

    private void write(Space space, @Nullable Space last) {
        Space before = last != null && last.layout().equals(space.layout()) ? last : null;
        plain.number(space.id()).flag(before == null);
        if (before == null) {
            plain.layout(space.layout());
            before = Space.blank(space.layout());
        }
        String info = space.info();
        if (info == null) {
            Change.ABSENT.write(plain);
        } else if (info.equals(before.info())) {
            Change.SAME.write(plain);
        } else {
            Change.WHOLE.write(plain).text(info);
        }
        if (Arrays.equals(space.control(), before.control())) {
            Change.SAME.write(plain);
        } else {
            Change.WHOLE.write(plain).block(ByteBuffer.wrap(space.control()));
        }
        for (int position = 0; position < space.streams().size(); position++) {
            write(
                    space.streams().get(position).values(),
                    before.streams().get(position).values());
        }
    }

    private void write(int @Nullable [] values, int @Nullable [] before) {
        if (values == null) {
            Change.ABSENT.write(plain);
            return;
        }
        int count = before == null || before.length != values.length ? -1 : findPatches(values, before);
        if (count < 0) {
            Change.WHOLE.write(plain).number(values.length).planes(values, values.length);
        } else if (count == 0) {
            Change.SAME.write(plain);
        } else {
            Change.PATCHED.write(plain).block(ByteBuffer.wrap(gaps, 0, count)).planes(patches, count);
        }
    }

    /** Lists the changed values, each with the number of unchanged ones before it. Returns -1 if they are too many to pay. */
    private int findPatches(int[] values, int[] before) {
        int limit = values.length / 2;
        if (gaps.length < limit) {
            gaps = new byte[limit];
            patches = new int[limit];
        }
        int count = 0;
        for (int from = 0; ; ) {
            int gap = Arrays.mismatch(values, from, values.length, before, from, values.length);
            if (gap < 0) {
                return count;
            }
            // A gap too long for its byte is bridged by storing unchanged values.
            for (; gap >= 0; gap -= LONGEST_GAP + 1) {
                if (count == limit) {
                    return -1;
                }
                int step = Math.min(gap, LONGEST_GAP);
                gaps[count] = (byte) step;
                patches[count++] = values[from + step];
                from += step + 1;
            }
        }
    }
}
