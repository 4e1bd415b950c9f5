package org.heapspy.recording;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.heapspy.model.ChangedTiles;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.model.TileValues;
import org.jspecify.annotations.Nullable;

/** Turns frames into key and delta records. */
final class FrameEncoder {
    // These two bound the work of a seek, whatever the length of the run.
    private static final int MAX_DELTAS = 255;
    private static final int DELTA_BYTES_PER_KEY_BYTE = 4;
    private static final TileValues.Patch NO_CHANGE = new TileValues.Patch(new int[0], new int[0]);
    private static final int LARGE_RECORD_BYTES = 16 << 10;
    private static final int SMALL_RECORD_BYTES = 128;
    private static final int UNTRIED_KEYS = 7;
    private static final int UNTRIED_DELTAS = 127;

    private final boolean writesRuns;
    private final FieldWriter front = new FieldWriter();
    private FieldWriter plain = new FieldWriter();
    private FieldWriter back = new FieldWriter();
    private final Map<Integer, Space> previous = new HashMap<>();

    private final int[] untried = new int[2];
    private ChangedTiles changes = new ChangedTiles();
    private final FrameSections sections = new FrameSections();
    private int[] lastPatched = {};
    private int deltasLeft;
    private long deltaBytesLeft;

    FrameEncoder(boolean writesRuns) {
        this.writesRuns = writesRuns;
    }

    boolean nextIsKey() {
        return deltasLeft <= 0 || deltaBytesLeft <= 0;
    }

    void release() {
        sections.restart();
        previous.clear();
        plain = new FieldWriter();
        back = new FieldWriter();
        changes = new ChangedTiles();
        deltasLeft = 0;
    }

    /** The buffers are valid until the next call. */
    ByteBuffer[] encode(Frame frame, FrameSummary summary) {
        boolean key = nextIsKey();
        plain.clear().number(frame.spaces().size());
        frame.spaces().forEach(space -> write(space, key ? null : previous.get(space.id())));
        if (key) {
            sections.restart();
        }
        boolean hadObjects = sections.hasRuntimeObjects();
        sections.write(frame, plain);
        previous.clear();
        frame.spaces().forEach(space -> previous.put(space.id(), space));
        packBack(key);
        deltasLeft = key ? MAX_DELTAS : deltasLeft - 1;
        // The first objects since a key are stored whole, and so count as part of it.
        deltaBytesLeft = key || (sections.hasRuntimeObjects() && !hadObjects)
                ? Math.max(LARGE_RECORD_BYTES, (long) DELTA_BYTES_PER_KEY_BYTE * plain.size())
                : deltaBytesLeft - plain.size();
        return RecordHeader.pack(
                key ? RecordHeader.Kind.KEY : RecordHeader.Kind.DELTA, summary.write(front.clear()), back);
    }

    /**
     * Compressing incompressible data is the main cost, so it is skipped for a while after a large record hardly
     * shrinks.
     */
    private void packBack(boolean key) {
        int kind = key ? 0 : 1;
        if (plain.size() < SMALL_RECORD_BYTES) {
            back.clear().stored(plain);
        } else if (untried[kind] > 0) {
            untried[kind]--;
            back.clear().stored(plain);
        } else if (back.clear().compressed(plain).size() > Math.max(LARGE_RECORD_BYTES, plain.size() / 2)) {
            untried[kind] = key ? UNTRIED_KEYS : UNTRIED_DELTAS;
        }
    }

    private void write(Space space, @Nullable Space last) {
        Space before = last != null && Objects.equals(last.layout(), space.layout()) ? last : null;
        plain.number(space.id()).flag(before == null);
        if (before == null) {
            plain.layout(space.layout());
            before = Space.blank(space.layout());
        }
        String info = space.info();
        if (info == null) {
            FieldEncoding.ABSENT.write(plain);
        } else if (info.equals(before.info())) {
            FieldEncoding.SAME.write(plain);
        } else {
            FieldEncoding.WHOLE.write(plain).text(info);
        }
        if (Arrays.equals(space.control(), before.control())) {
            FieldEncoding.SAME.write(plain);
        } else {
            FieldEncoding.WHOLE.write(plain).block(ByteBuffer.wrap(space.control()));
        }
        lastPatched = NO_CHANGE.tiles();
        for (int position = 0; position < space.streams().size(); position++) {
            write(
                    space.streams().get(position).tiles(),
                    before.streams().get(position).tiles());
        }
    }

    private void write(@Nullable TileValues values, @Nullable TileValues before) {
        if (values == null) {
            FieldEncoding.ABSENT.write(plain);
            return;
        }
        TileValues.Runs runs = values.runs();
        if (writesRuns && runs != null) {
            FieldEncoding.RUNS.write(plain).number(runs.ends().length);
            for (int run = 0; run < runs.ends().length; run++) {
                plain.number(runs.ends()[run]).number(runs.values()[run]);
            }
            return;
        }
        TileValues.Patch patch = before == null ? null : patch(before, values);
        if (patch == null) {
            FieldEncoding.WHOLE.write(plain).number(values.length()).planes(values.array(), values.length());
        } else if (patch.tiles().length == 0) {
            FieldEncoding.SAME.write(plain);
        } else {
            int[] unlike = TileLists.inOneOnly(lastPatched, patch.tiles(), patch.tiles().length / 8);
            (unlike == null ? FieldEncoding.PATCHED : FieldEncoding.PATCHED_ALIKE)
                    .write(plain)
                    .gaps(unlike == null ? patch.tiles() : unlike);
            plain.planes(patch.values(), patch.values().length);
            lastPatched = patch.tiles();
        }
    }

    /** Null if so many values differ that a patch would not be worthwhile. */
    private TileValues.@Nullable Patch patch(TileValues before, TileValues values) {
        if (before.length() != values.length()) {
            return null;
        }
        return values == before
                ? NO_CHANGE
                : values.patchOn(before)
                        .or(() -> changes.between(before.array(), values.array(), values.length() / 2))
                        .orElse(null);
    }
}
