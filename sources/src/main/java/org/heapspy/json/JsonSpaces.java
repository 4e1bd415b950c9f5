package org.heapspy.json;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.compose.Layouts;
import org.heapspy.model.Counts;
import org.heapspy.model.DataType;
import org.heapspy.model.Extent;
import org.heapspy.model.Limits;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.model.TileNames;
import org.heapspy.model.TileValues;
import org.jspecify.annotations.Nullable;

/** Builds spaces from JSON lines, and infers any value ranges and presentations that the lines omit. */
final class JsonSpaces {
    private static final int MOST_NAMES = 127;

    /** A colour that the original visualiser accepts. heapspy's own window uses its palette instead. */
    private static final int COLOUR = 0x0000ff;

    private static final int MOST_TILES_FOR_OBJECTS = 1 << 20;
    private static final Set<String> OF_SPACE =
            Set.of("id", "name", "tiles", "info", "control", "streams", "start", "tileBytes", "young");
    private static final Set<String> OF_STREAM =
            Set.of("name", "values", "min", "max", "unit", "summary", "enumNames", "sum");

    private final Map<String, Integer> ids = new HashMap<>();
    private final Map<List<Object>, Seen> seen = new HashMap<>();
    private final Map<Integer, Addresses> addresses = new HashMap<>();
    private final Map<Integer, Named> named = new HashMap<>();
    private final Set<Integer> young = new TreeSet<>();
    private final List<String> capped = new ArrayList<>();
    private final UnknownFields unknown;

    /** A space's addresses, which stay in force until a later line replaces them. */
    record Addresses(long start, int tileBytes) {}

    private record Named(@Nullable Addresses addresses, TileNames names) {}

    /** A space with its values, whose ranges may still change as later lines are read. */
    record Draft(
            int id,
            String name,
            int tiles,
            @Nullable String info,
            byte @Nullable [] control,
            List<Values> streams,
            @Nullable Addresses addresses) {
        Draft withoutValues() {
            return new Draft(id, name, tiles, null, null, List.of(), addresses);
        }
    }

    record Values(String name, StreamData data, @Nullable List<String> enumNames, Seen seen) {}

    /** What all lines so far have said of one stream. */
    static final class Seen {
        final List<String> names = new ArrayList<>();
        int min;
        int max = 1;
        String unit = "";
        boolean declared;
        boolean isShare;
        boolean hasSum = true;
        boolean wasCapped;
    }

    JsonSpaces(UnknownFields unknown) {
        this.unknown = unknown;
    }

    Set<Integer> young() {
        return young;
    }

    /** The streams whose values have overflowed 32 bits for the first time since the last call. */
    List<String> takeCapped() {
        List<String> streams = List.copyOf(capped);
        capped.clear();
        return streams;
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

    List<Space> build(List<Draft> drafts, @Nullable RuntimeHeap objects) {
        return drafts.stream()
                .map(draft -> build(draft, draft.id() == drafts.get(0).id(), tilesOf(draft, drafts, objects)))
                .toList();
    }

    /** A space that gives only its start ends with the last object before the next space. */
    private static int tilesOf(Draft draft, List<Draft> all, @Nullable RuntimeHeap objects) {
        Addresses own = draft.addresses();
        if (draft.tiles() > 0 || own == null || objects == null) {
            return draft.tiles();
        }
        long limit = all.stream()
                .map(Draft::addresses)
                .filter(Objects::nonNull)
                .mapToLong(Addresses::start)
                .filter(start -> start > own.start())
                .reduce(own.start() + (long) MOST_TILES_FOR_OBJECTS * own.tileBytes(), Math::min);
        int last = objects.firstFrom(limit) - 1;
        long bytes = last < 0 || objects.address(last) < own.start()
                ? 1
                : objects.address(last)
                        - own.start()
                        + Math.max(1, Math.min(objects.bytes(last), limit - objects.address(last)));
        return (int) Math.max(1, Math.min(MOST_TILES_FOR_OBJECTS, (bytes + own.tileBytes() - 1) / own.tileBytes()));
    }

    private void readAddresses(JsonFields space, int id) {
        Addresses known = addresses.get(id);
        OptionalLong start = JsonAddress.in(space, "start");
        int tileBytes = space.integer("tileBytes").orElse(known == null ? 0 : known.tileBytes());
        if (start.isPresent() && tileBytes < 1) {
            throw new JsonFields.Fault("has a space with a \"start\" and no \"tileBytes\" of 1 or more");
        } else if (start.isPresent()) {
            addresses.put(id, new Addresses(start.getAsLong(), tileBytes));
        }
        if (space.isTrue("young") && !addresses.containsKey(id)) {
            throw new JsonFields.Fault("has a young space with no \"start\" and \"tileBytes\"");
        } else if (space.isTrue("young")) {
            young.add(id);
        } else if (space.isFalse("young")) {
            young.remove(id);
        }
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
        unknown.check(space, OF_SPACE, "a space");
        readAddresses(space, id);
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
                id,
                name,
                tiles,
                space.text("info").orElse(null),
                control == null ? null : bytesOf(control),
                streams,
                addresses.get(id));
    }

    private Values read(JsonFields stream, int space, int position) {
        stream.refuseSingularOf("values");
        unknown.check(stream, OF_STREAM, "a stream");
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
        boolean isEnum = stream.hasTexts("values");
        long[] wide = isEnum ? null : stream.longs("values").orElse(null);
        int[] values = isEnum
                ? stream.texts("values", Limits.TILES).stream()
                        .mapToInt(word -> numberOf(word, known.names))
                        .toArray()
                : Optional.ofNullable(wide)
                        .map(all ->
                                LongStream.of(all).mapToInt(JsonFields::capped).toArray())
                        .orElse(null);
        long[] summary = stream.longs("summary").orElse(null);
        known.hasSum = stream.has("sum") ? stream.isTrue("sum") : known.hasSum;
        if (wide != null && LongStream.of(wide).anyMatch(value -> value != (int) value)) {
            if (!known.wasCapped) {
                capped.add(name);
            }
            known.wasCapped = true;
            // Sum the original values, since the sum of the capped ones would be too low.
            summary = summary == null && known.hasSum
                    ? new long[] {(long) LongStream.of(wide).asDoubleStream().sum()}
                    : summary;
        }
        if (summary != null && summary.length > Limits.SUMMARY_VALUES) {
            throw new JsonFields.Fault("has a \"summary\" of more than " + Counts.text(Limits.SUMMARY_VALUES, "value"));
        }
        known.unit = stream.text("unit").orElse(known.unit);
        IntSummaryStatistics range =
                IntStream.of(values == null ? new int[0] : values).summaryStatistics();
        known.declared |= stream.has("max");
        known.min = stream.capped("min").orElse(Math.min(known.min, range.getMin()));
        known.max = stream.capped("max").orElse(known.declared ? known.max : Math.max(known.max, range.getMax()));
        return new Values(
                name,
                new StreamData(values, summary),
                stream.has("enumNames") ? List.copyOf(known.names) : null,
                known);
    }

    /** Infers a tile's capacity from a summary that consists of an amount and a total. */
    private static void inferShare(Values stream, int tiles) {
        long[] summary = stream.data().summary();
        Seen known = stream.seen();
        if (summary != null && summary.length == 2 && summary[0] <= summary[1]) {
            known.isShare = true;
            long perTile = tiles == 0 || known.declared ? 0 : (summary[1] + tiles - 1) / tiles;
            known.max = (int) Math.max(known.max, Math.min(Integer.MAX_VALUE, perTile));
        }
    }

    private Space build(Draft draft, boolean main, int tiles) {
        List<StreamLayout> streams = new ArrayList<>();
        draft.streams().forEach(stream -> streams.add(layoutOf(streams.size(), stream)));
        Addresses at = draft.addresses();
        Named last = named.get(draft.id());
        if (last == null || last.names().count() != tiles || !Objects.equals(last.addresses(), at)) {
            last = new Named(
                    at,
                    TileNames.of(
                            tiles,
                            at == null || tiles == 0
                                    ? List.of()
                                    : List.of(new Extent(draft.id(), 0, at.start(), at.tileBytes(), at.tileBytes()))));
            named.put(draft.id(), last);
        }
        var layout =
                new SpaceLayout(draft.id(), draft.name(), "", "Tile ", "", "Not used", main, streams, last.names());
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
                        List.of())
                .withSum(known.hasSum);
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
