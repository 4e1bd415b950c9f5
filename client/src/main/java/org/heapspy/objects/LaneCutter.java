package org.heapspy.objects;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;
import org.heapspy.model.CollectorState;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.TeachingAids;
import org.jspecify.annotations.Nullable;

/**
 * Splits a heap's areas into lanes of a given width, by one of several strategies. An empty result means that the
 * strategy does not fit.
 */
final class LaneCutter {
    /** The gap between two boxes, wide enough for an arrow. */
    static final double GAP = 8;

    private static final double WIDEST_USUAL_OBJECT = 96;
    private static final double SKIPPED_WIDTH = 22;
    private static final int MOST_EXPECTED_LANES = 1000;

    private final ObjectGraph graph;
    private final CollectorState state;
    private final List<CollectorState.Area> otherSide;
    private final BoxTexts texts;
    private final int usualBytes;

    /** The holes that are drawn as boxes, with their bytes. */
    private final NavigableMap<Long, Long> holes;

    /** The addresses of holes and of a bad pointer's target, which need a lane even if it has no objects. */
    private final List<Long> marked;

    LaneCutter(ObjectView view, CollectorState state, BoxTexts texts, @Nullable BadPointer bad) {
        HeapSnapshot heap = view.analysis().snapshot();
        otherSide = view.otherSide();
        graph = heap.graph();
        this.state = state;
        this.texts = texts;
        usualBytes = ObjectView.usualBytes(heap);
        holes = linkedHoles(state);
        marked = Stream.concat(holes.keySet().stream(), Stream.ofNullable(bad).map(BadPointer::value))
                .toList();
    }

    static NavigableMap<Long, Long> linkedHoles(CollectorState state) {
        Set<Long> linked = state.aids().freeLists().stream()
                .flatMap(list -> list.holes().stream())
                .collect(Collectors.toSet());
        return state.ranges().stream()
                .filter(range -> range.kind() == CollectorState.Range.Kind.HOLE && linked.contains(range.start()))
                .collect(Collectors.toMap(
                        CollectorState.Range::start, CollectorState.Range::bytes, Math::max, TreeMap::new));
    }

    /**
     * Lanes to scale, large enough for every box's text. {@code steady} lanes cover all that the program is expected to
     * fill, so that nothing shifts between steps.
     */
    List<Lane> readable(double width, boolean steady) {
        double perByte = DoubleStream.concat(
                        IntStream.range(0, graph.size())
                                .mapToDouble(object -> (texts.of(object).width() + GAP) / graph.bytes(object)),
                        texts.planned()
                                .mapToDouble(text -> (text.width() + GAP)
                                        / Math.max(
                                                usualBytes,
                                                16 + 8 * text.fields().size())))
                .max()
                .orElse(WIDEST_USUAL_OBJECT / usualBytes);
        long unit = state.aids().parts().stream()
                .mapToLong(TeachingAids.Part::bytes)
                .filter(bytes -> bytes > 0 && bytes * perByte <= width)
                .findFirst()
                .orElse(usualBytes);
        long mostUnits = (long) (width / perByte / unit);
        if (mostUnits == 0) {
            return List.of();
        }
        long units = Math.max(
                1,
                ceilDiv(
                        state.areas().stream()
                                .mapToLong(this::expectedBytes)
                                .max()
                                .orElse(0),
                        unit));
        long evenUnits = ceilDiv(units, ceilDiv(units, mostUnits));
        long laneBytes = unit
                * Math.min(mostUnits, Math.max(evenUnits, (long) (width / WIDEST_USUAL_OBJECT * usualBytes / unit)));
        return toScale(laneBytes, width / laneBytes, steady);
    }

    /** Lanes to scale, in which an object of the usual size is {@code usualWidth} wide. */
    List<Lane> dense(double width, double usualWidth) {
        return toScale(Math.max(1, (long) (width / usualWidth)) * usualBytes, usualWidth / usualBytes, true);
    }

    /** Lanes in address order but not to scale: each box is as wide as its text, and unused memory is collapsed. */
    List<Lane> packed(double width, boolean namesFields) {
        List<Lane> lanes = new ArrayList<>();
        for (CollectorState.Area area : state.areas()) {
            var packer = new Packer(area, width, lanes);
            NavigableMap<Long, Runnable> items = new TreeMap<>();
            objectsIn(area)
                    .forEach(object -> items.put(
                            graph.address(object),
                            () -> packer.add(
                                    graph.address(object),
                                    graph.bytes(object),
                                    GAP
                                            + (namesFields
                                                    ? texts.of(object).width()
                                                    : texts.of(object).bareWidth()))));
            holes.subMap(area.start(), area.start() + area.bytes())
                    .forEach((start, bytes) -> items.put(
                            start,
                            () -> packer.add(
                                    start, bytes, GAP + BoxText.PADDING + Label.width(Bytes.text(bytes), false))));
            items.values().forEach(Runnable::run);
            packer.endLane();
        }
        return lanes.stream().allMatch(lane -> lane.x(lane.end()) <= width) ? lanes : List.of();
    }

    /** The bytes that an area is expected to use on either side, plus room for the final hole if holes are drawn. */
    private long expectedBytes(CollectorState.Area area) {
        boolean hasTail =
                !state.aids().freeLists().isEmpty() && state.aids().parts().isEmpty();
        long expected = otherSide.stream()
                .filter(other -> other.start() == area.start() && other.bytes() == area.bytes())
                .mapToLong(CollectorState.Area::expectedBytes)
                .reduce(area.expectedBytes(), Math::max);
        return Math.min(area.bytes(), expected + (hasTail ? usualBytes : 0));
    }

    private List<Lane> toScale(long laneBytes, double perByte, boolean steady) {
        List<Lane> lanes = new ArrayList<>();
        for (CollectorState.Area area : state.areas()) {
            Stream.of(
                            LongStream.range(
                                    0,
                                    steady
                                            ? Math.min(MOST_EXPECTED_LANES, ceilDiv(expectedBytes(area), laneBytes))
                                            : 0),
                            objectsIn(area).mapToLong(object -> (graph.address(object) - area.start()) / laneBytes),
                            marked.stream()
                                    .filter(address -> address >= area.start() && address - area.start() < area.bytes())
                                    .mapToLong(address -> (address - area.start()) / laneBytes))
                    .flatMapToLong(numbers -> numbers)
                    .distinct()
                    .sorted()
                    .forEach(lane -> lanes.add(Lane.toScale(
                            area,
                            area.start() + lane * laneBytes,
                            area.start() + Math.min(area.bytes(), (lane + 1) * laneBytes),
                            perByte)));
        }
        return lanes;
    }

    private IntStream objectsIn(CollectorState.Area area) {
        return IntStream.range(graph.firstFrom(area.start()), graph.firstFrom(area.start() + area.bytes()));
    }

    private static long ceilDiv(long amount, long unit) {
        return (amount + unit - 1) / unit;
    }

    private static final class Packer {
        private final CollectorState.Area area;
        private final double width;
        private final List<Lane> lanes;
        private final List<Long> addresses = new ArrayList<>();
        private final List<Double> xs = new ArrayList<>();
        private long end;
        private double x;

        Packer(CollectorState.Area area, double width, List<Lane> lanes) {
            this.area = area;
            this.width = width;
            this.lanes = lanes;
            end = area.start();
        }

        void add(long start, long bytes, double boxWidth) {
            double skipped = start > end ? SKIPPED_WIDTH : 0;
            if (x + skipped + boxWidth > width) {
                endLane();
                end = start;
                skipped = 0;
            }
            if (addresses.isEmpty()) {
                extend(Math.min(start, end), 0);
            }
            extend(start, skipped);
            extend(start + bytes, boxWidth);
        }

        void endLane() {
            if (!addresses.isEmpty()) {
                lanes.add(new Lane(area, List.copyOf(addresses), List.copyOf(xs)));
            }
            addresses.clear();
            xs.clear();
            x = 0;
        }

        private void extend(long to, double by) {
            x += by;
            end = addresses.isEmpty() ? to : Math.max(end, to);
            addresses.add(end);
            xs.add(x);
        }
    }
}
