package org.heapspy.recording;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.heapspy.model.Frame;
import org.heapspy.model.Limits;
import org.heapspy.model.Run;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.TileValues;
import org.heapspy.wire.GarbledException;
import org.jspecify.annotations.Nullable;

/** Applies key and delta records. Arrays that no caller has kept are patched in place, so a seek copies each only once. */
final class FrameDecoder {
    private final Run run;
    private final FrameSections sections = new FrameSections();
    private final boolean withObjects;
    private final BiPredicate<SpaceLayout, Integer> wanted;
    private final Set<int[]> unshared = Collections.newSetFromMap(new IdentityHashMap<>());
    private Map<Integer, Space> spaces = new LinkedHashMap<>();
    private int[] lastPatched = {};
    private @Nullable Frame frame;

    FrameDecoder(Run run) {
        this(run, (space, position) -> true, true);
    }

    /** A stream that is not wanted has no values. */
    FrameDecoder(Run run, BiPredicate<SpaceLayout, Integer> wanted, boolean withObjects) {
        this.withObjects = withObjects;
        this.run = run;
        this.wanted = wanted;
    }

    /** Whether a delta can be applied. After a fault, only a key can. */
    boolean hasFrame() {
        return frame != null;
    }

    void forget() {
        frame = null;
    }

    void apply(RecordHeader.Kind kind, FieldReader front, FieldReader back) throws IOException {
        Frame before = frame;
        frame = null;
        FrameSummary summary = FrameSummary.read(front, run);
        if (kind != RecordHeader.Kind.KEY && (kind != RecordHeader.Kind.DELTA || before == null)) {
            throw new GarbledException("a record that is out of place");
        }
        FieldReader in = back.decompressed();
        Map<Integer, Space> next = new LinkedHashMap<>();
        for (int left = in.count(Limits.SPACES, "spaces"); left > 0; left--) {
            Space space = read(in, summary);
            next.put(space.id(), space);
        }
        spaces = next;
        unshared.removeIf(array -> next.values().stream()
                .flatMap(space -> space.streams().stream())
                .noneMatch(data -> data.values() == array));
        var read = new Frame(summary.safepoint(), summary.counts(), List.copyOf(next.values()), summary.readings());
        if (kind == RecordHeader.Kind.KEY) {
            sections.restart();
        }
        frame = in.hasMore() ? sections.read(read, withObjects, in) : Version1.upgraded(read);
    }

    /** The frame, which the next record may modify in place. */
    Frame readShared() {
        return requireNonNull(frame);
    }

    /** The frame, safe to keep: later records copy its arrays before they patch them. */
    Frame share() {
        unshared.clear();
        return readShared();
    }

    private Space read(FieldReader in, FrameSummary summary) throws IOException {
        Space before = spaces.get((int) in.number());
        if (in.flag()) {
            SpaceLayout layout = in.layout();
            before = Space.blank(before != null && before.layout().equals(layout) ? before.layout() : layout);
        } else if (before == null) {
            throw new GarbledException("a change to a space that was never described");
        }
        String info = switch (FieldEncoding.read(in)) {
            case ABSENT -> null;
            case SAME -> before.info();
            default -> in.text();
        };
        byte[] control = FieldEncoding.read(in) == FieldEncoding.SAME ? before.control() : in.block();
        List<StreamData> streams = new ArrayList<>();
        lastPatched = new int[0];
        for (StreamData old : before.streams()) {
            int[] values = null;
            if (wanted.test(before.layout(), streams.size())) {
                values = values(in, old.values());
            } else {
                skipValues(in);
            }
            streams.add(new StreamData(values, summary.summaries().get(FrameSummary.key(before.id(), streams.size()))));
        }
        return new Space(before.layout(), info, control, streams);
    }

    private int @Nullable [] values(FieldReader in, int @Nullable [] before) throws GarbledException {
        FieldEncoding encoding = FieldEncoding.read(in);
        return switch (encoding) {
            case ABSENT -> null;
            case SAME -> before;
            case WHOLE -> own(in.planes(in.count(Limits.TILES, "values in a stream")));
            case RUNS -> own(runs(in).expanded());
            case PATCHED, PATCHED_ALIKE ->
                patched(in, changedTiles(in, encoding), requireNonNullElse(before, new int[0]));
        };
    }

    private void skipValues(FieldReader in) throws GarbledException {
        FieldEncoding encoding = FieldEncoding.read(in);
        switch (encoding) {
            case WHOLE -> in.skipPlanes(in.count(Limits.TILES, "values in a stream"));
            case PATCHED, PATCHED_ALIKE -> in.skipPlanes(changedTiles(in, encoding).length);
            case RUNS -> runs(in);
            case ABSENT, SAME -> {}
        }
    }

    private static TileValues.Runs runs(FieldReader in) throws GarbledException {
        int count = in.items();
        var runs = new TileValues.Runs(new int[Math.max(1, count)], new int[Math.max(1, count)]);
        for (int run = 0, end = 0; run < count; run++) {
            end = Math.max(end, in.count(Limits.TILES, "values in a stream"));
            runs.ends()[run] = end;
            runs.values()[run] = (int) in.number();
        }
        return runs;
    }

    private int[] changedTiles(FieldReader in, FieldEncoding encoding) throws GarbledException {
        int[] listed = in.gaps(Limits.TILES);
        lastPatched = encoding == FieldEncoding.PATCHED ? listed : TileLists.toggled(lastPatched, listed);
        return lastPatched;
    }

    private int[] patched(FieldReader in, int[] tiles, int[] before) throws GarbledException {
        if (tiles.length > 0 && tiles[tiles.length - 1] >= before.length) {
            throw new GarbledException("a change past the end of its stream");
        }
        int[] patches = in.planes(tiles.length);
        int[] values = unshared.contains(before) ? before : own(before.clone());
        for (int i = 0; i < tiles.length; i++) {
            values[tiles[i]] = patches[i];
        }
        return values;
    }

    private int[] own(int[] values) {
        unshared.add(values);
        return values;
    }
}
