package org.heapspy.json;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.heapspy.compose.Layouts;
import org.heapspy.model.Counts;
import org.heapspy.model.DataType;
import org.heapspy.model.Limits;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.model.TileNames;
import org.heapspy.model.TileValues;
import org.jspecify.annotations.Nullable;

/** Makes spaces of what lines say, and infers the ranges and presentations that they leave out. */
final class JsonSpaces {
    private static final int MOST_NAMES = 127;

    /** Our own palette gives the colours, and the original visualiser knows this one. */
    private static final int COLOUR = 0x0000ff;

    private final Map<String, Integer> ids = new HashMap<>();
    private final Map<List<Object>, Seen> seen = new HashMap<>();
    private TileNames lastNames = TileNames.blank(0);

    /** A space with its values, before all lines that bear on its ranges have been read. */
    record Draft(
            int id, String name, int tiles, @Nullable String info, byte @Nullable [] control, List<Values> streams) {}

    record Values(String name, StreamData data, @Nullable List<String> enumNames, Seen seen) {}

    /** What all lines so far have said of one stream. */
    static final class Seen {
        final List<String> names = new ArrayList<>();
        int min;
        int max = 1;
        String unit = "";
        boolean declared;
        boolean isShare;
    }

    List<Draft> read(JsonFields line) {
        List<Draft> spaces = new ArrayList<>();
        for (JsonFields space : line.objects("spaces", Limits.SPACES)) {
            spaces.add(read(space, spaces.size()));
        }
        if (spaces.stream().map(Draft::id).distinct().count() < spaces.size()) {
            throw new JsonFields.Fault("has two spaces with one name or id");
        }
        spaces.sort(Comparator.comparingInt(Draft::id));
        return spaces;
    }

    List<Space> build(List<Draft> drafts) {
        return drafts.stream()
                .map(draft -> build(draft, draft.id() == drafts.get(0).id()))
                .toList();
    }

    private Draft read(JsonFields space, int position) {
        String name = space.text("name").orElse("Space " + position);
        int id = space.integer("id").orElseGet(() -> ids.getOrDefault(name, ids.size()));
        if (id < 0 || id >= Limits.SPACES) {
            throw new JsonFields.Fault(
                    "has more than " + Limits.SPACES + " spaces in the run, or an \"id\" that is not below that");
        }
        if (!space.has("id")) {
            ids.put(name, id);
        }
        space.refuseSingularOf("streams");
        List<Values> streams = new ArrayList<>();
        for (JsonFields stream : space.objects("streams", Limits.STREAMS)) {
            streams.add(read(stream, id, streams.size()));
        }
        int[] control = space.ints("control").orElse(null);
        int tiles = space.integer("tiles")
                .orElseGet(() -> streams.stream()
                        .map(stream -> stream.data().tiles())
                        .filter(Objects::nonNull)
                        .mapToInt(TileValues::length)
                        .max()
                        .orElse(control == null ? 0 : control.length));
        if (tiles < 0 || tiles > Limits.TILES) {
            throw new JsonFields.Fault("has \"tiles\" that are not from 0 to " + Counts.text(Limits.TILES));
        }
        streams.forEach(stream -> inferShare(stream, tiles));
        return new Draft(
                id, name, tiles, space.text("info").orElse(null), control == null ? null : bytesOf(control), streams);
    }

    private Values read(JsonFields stream, int space, int position) {
        stream.refuseSingularOf("values");
        String name = stream.text("name").orElse("Stream " + position);
        if (seen.size() == Limits.SPACES * Limits.STREAMS && !seen.containsKey(List.of(space, name))) {
            throw new JsonFields.Fault("has more than " + Counts.text(seen.size(), "stream") + " in the run");
        }
        Seen known = seen.computeIfAbsent(List.of(space, name), key -> new Seen());
        if (stream.has("enumNames")) {
            List<String> names = stream.texts("enumNames", MOST_NAMES);
            known.names.clear();
            known.names.addAll(names);
        }
        int[] values = stream.hasTexts("values")
                ? stream.texts("values", Limits.TILES).stream()
                        .mapToInt(word -> numberOf(word, known.names))
                        .toArray()
                : stream.ints("values").orElse(null);
        long[] summary = stream.longs("summary").orElse(null);
        if (summary != null && summary.length > Limits.SUMMARY_VALUES) {
            throw new JsonFields.Fault("has a \"summary\" of more than " + Counts.text(Limits.SUMMARY_VALUES, "value"));
        }
        known.unit = stream.text("unit").orElse(known.unit);
        IntSummaryStatistics range =
                IntStream.of(values == null ? new int[0] : values).summaryStatistics();
        known.declared |= stream.has("max");
        known.min = stream.integer("min").orElse(Math.min(known.min, range.getMin()));
        known.max = stream.integer("max").orElse(known.declared ? known.max : Math.max(known.max, range.getMax()));
        return new Values(
                name,
                new StreamData(values, summary),
                stream.has("enumNames") ? List.copyOf(known.names) : null,
                known);
    }

    /** A summary of an amount and a total tells how much a tile can hold. */
    private static void inferShare(Values stream, int tiles) {
        long[] summary = stream.data().summary();
        Seen known = stream.seen();
        if (summary != null && summary.length == 2 && summary[0] <= summary[1]) {
            known.isShare = true;
            long perTile = tiles == 0 || known.declared ? 0 : (summary[1] + tiles - 1) / tiles;
            known.max = (int) Math.max(known.max, Math.min(Integer.MAX_VALUE, perTile));
        }
    }

    private Space build(Draft draft, boolean main) {
        List<StreamLayout> streams = new ArrayList<>();
        draft.streams().forEach(stream -> streams.add(layoutOf(streams.size(), stream)));
        lastNames = lastNames.count() == draft.tiles() ? lastNames : TileNames.blank(draft.tiles());
        var layout = new SpaceLayout(draft.id(), draft.name(), "", "Tile ", "", "Not used", main, streams, lastNames);
        return new Space(
                layout,
                draft.info(),
                draft.control() == null ? Space.blank(layout).control() : draft.control(),
                draft.streams().stream().map(Values::data).toList());
    }

    private static StreamLayout layoutOf(int id, Values stream) {
        Seen known = stream.seen();
        List<String> names = requireNonNullElse(stream.enumNames(), known.names);
        if (stream.enumNames() != null || !names.isEmpty()) {
            return Layouts.kinds(id, stream.name(), names);
        }
        return new StreamLayout(
                id,
                DataType.INT,
                stream.name(),
                Math.min(known.min, known.max),
                known.max,
                0,
                0,
                stream.name() + ": ",
                known.unit.isEmpty() ? "" : " " + known.unit,
                known.isShare ? Presentation.PERCENT : Presentation.PLAIN,
                PaintStyle.ZERO,
                0,
                COLOUR,
                List.of());
    }

    private static int numberOf(String word, List<String> names) {
        if (!names.contains(word)) {
            if (names.size() == MOST_NAMES) {
                throw new JsonFields.Fault("has more than " + MOST_NAMES + " different names in a stream");
            }
            names.add(word);
        }
        return names.indexOf(word);
    }

    private static byte[] bytesOf(int[] values) {
        byte[] bytes = new byte[values.length];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = (byte) values[at];
        }
        return bytes;
    }
}
