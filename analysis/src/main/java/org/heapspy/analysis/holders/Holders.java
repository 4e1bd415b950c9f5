package org.heapspy.analysis.holders;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.ClassName;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.column.Columns;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongColumn;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Strength;

/** The holders of a heap. Each object that has a path belongs to exactly one, so they add up. */
public final class Holders {
    private static final double SHARE_OF_PATHS = 0.3;
    private static final int NUMBERS = 11;

    private final HeapAnalysis heap;
    private final ShortestPaths paths;
    private final List<Holder> all;
    private final Map<Holder, List<List<Place>>> routes = new HashMap<>();
    private final IntColumn labels;
    private final LongColumn rowOfCell;

    private Holders(HeapAnalysis heap, DoubleConsumer progress) {
        this.heap = heap;
        paths = heap.paths(share -> progress.accept(SHARE_OF_PATHS * share));
        Columns index = heap.graph().store().index("holders", columns -> {
            IntColumn column = columns.newInts("labels", heap.graph().size());
            var rows = new HolderRows(
                    heap,
                    new Labels(heap, column, share -> progress.accept(SHARE_OF_PATHS + (1 - SHARE_OF_PATHS) * share)),
                    column);
            columns.put("rows-of-cells", rows.rowOfCell);
            write(rows.holders, columns);
            writeRoutes(rows, columns);
        });
        labels = index.ints("labels");
        rowOfCell = index.longs("rows-of-cells");
        all = read(index);
        readRoutes(index);
    }

    public static Holders of(HeapAnalysis heap) {
        return of(heap, share -> {});
    }

    /** {@code progress} hears how far it has come, from 0 to 1, and may stop it by throwing. */
    public static Holders of(HeapAnalysis heap, DoubleConsumer progress) {
        return heap.part(Holders.class, hears -> new Holders(heap, hears), progress);
    }

    /** Those with the most bytes first, inside the heap and outside it. */
    public List<Holder> all() {
        return all;
    }

    /** The position of an object's holder among {@link #all}, or -1 if it has no path. */
    public int positionOf(int object) {
        int label = labels.get(object);
        return label == 0 ? -1 : (int) rowOfCell.get(HolderRows.cellOf(label, paths.strengthOfReached(object)));
    }

    public Optional<Holder> of(int object) {
        return Optional.of(positionOf(object)).filter(position -> position >= 0).map(all::get);
    }

    /** From a root to the holder or, for what several places hold together, to the first of them. */
    public List<Place> pathOf(Holder holder) {
        List<Place> route = routesOf(holder).get(0);
        Place own = route.get(route.size() - 1);
        List<Place> shortest = Places.of(heap).pathTo(holder.object(), holder.last());
        if (own.isGeneric() || shortest.contains(own)) {
            return shortest;
        }
        // The shortest path misses the first place. If others hold the objects too, it leads through one of them.
        return holder.named().size() > 1
                ? route
                : Stream.concat(shortest.stream(), Stream.of(own)).toList();
    }

    /** One for each of the places that a holder names. */
    public List<List<Place>> pathsOf(Holder holder) {
        return Stream.concat(
                        Stream.of(pathOf(holder)), routesOf(holder).stream().skip(1))
                .toList();
    }

    /** Those that a user's name stands for: a holder's own, or that of one of its places. */
    public Stream<Holder> named(String name) {
        Predicate<Place> isMeant = placesNamed(name);
        return all.stream()
                .filter(holder -> holder.name().equals(name)
                        || holder.named().stream().anyMatch(isMeant)
                        || routesOf(holder).stream().anyMatch(route -> isMeant.test(route.get(route.size() - 1))));
    }

    /** Those that are {@link #named} so, and those whose paths lead through a place of that name. */
    public Stream<Holder> through(String name) {
        Predicate<Place> isMeant = placesNamed(name);
        return Stream.concat(
                        named(name),
                        all.stream()
                                .filter(holder -> Stream.concat(Stream.of(pathOf(holder)), routesOf(holder).stream())
                                        .flatMap(List::stream)
                                        .anyMatch(isMeant)))
                .distinct();
    }

    /** A field may be named with or without its package, and by its object's class or any superclass. */
    private Predicate<Place> placesNamed(String name) {
        int dot = name.lastIndexOf('.');
        var owner = new ClassName(name.substring(0, Math.max(0, dot)));
        Set<String> owners = JavaHeap.of(heap.snapshot()).stream()
                .flatMap(java -> java.classes().stream())
                .filter(type -> type.lineage().map(JavaClass::name).anyMatch(owner::matches))
                .map(JavaClass::name)
                .collect(Collectors.toSet());
        return place -> (place.kind() != Place.Kind.LOCAL_VARIABLE
                        && owners.contains(place.className())
                        && place.member().equals(name.substring(dot + 1)))
                || Stream.of(place.name(), place.className() + "." + place.member())
                        .anyMatch(own -> own.equals(name) || (dot >= 0 && own.startsWith(name + ".")));
    }

    private List<List<Place>> routesOf(Holder holder) {
        return requireNonNull(routes.get(holder));
    }

    private static Stream<String> namesOf(Place place) {
        return Stream.of(place.kind().name(), place.className(), place.member());
    }

    private static List<Place> readPlaces(Iterator<String> names, long count) {
        return Stream.generate(() -> new Place(Place.Kind.valueOf(names.next()), names.next(), names.next()))
                .limit(count)
                .toList();
    }

    private static void writeRoutes(HolderRows rows, Columns columns) {
        List<List<Place>> all = rows.holders.stream()
                .flatMap(holder -> requireNonNull(rows.routes.get(holder)).stream())
                .toList();
        columns.put("route-lengths", all.stream().mapToLong(List::size).toArray());
        columns.putNames(
                "routes",
                all.stream().flatMap(List::stream).flatMap(Holders::namesOf).toList());
    }

    private void readRoutes(Columns columns) {
        PrimitiveIterator.OfLong lengths =
                LongStream.of(columns.array("route-lengths")).iterator();
        Iterator<String> names = columns.names("routes").iterator();
        for (Holder holder : all) {
            routes.put(
                    holder,
                    holder.named().stream()
                            .map(place -> readPlaces(names, lengths.nextLong()))
                            .toList());
        }
    }

    @SuppressWarnings("EnumOrdinal")
    private static void write(List<Holder> holders, Columns columns) {
        columns.put(
                "numbers",
                holders.stream()
                        .flatMapToLong(holder -> LongStream.of(
                                holder.named().size(),
                                holder.andOthers() ? 1 : 0,
                                holder.strength().ordinal(),
                                holder.places(),
                                holder.entries(),
                                holder.objects(),
                                holder.retainedBytes(),
                                holder.nativeBytes(),
                                holder.instances(),
                                holder.object(),
                                holder.last()))
                        .toArray());
        columns.putNames(
                "names",
                holders.stream()
                        .flatMap(holder -> Stream.concat(
                                holder.named().stream().flatMap(Holders::namesOf), Stream.of(holder.mainClass())))
                        .toList());
    }

    @SuppressWarnings("EnumOrdinal")
    private static List<Holder> read(Columns columns) {
        long[] numbers = columns.array("numbers");
        Iterator<String> names = columns.names("names").iterator();
        List<Holder> holders = new ArrayList<>();
        for (int at = 0; at < numbers.length; at += NUMBERS) {
            holders.add(new Holder(
                    readPlaces(names, numbers[at]),
                    numbers[at + 1] != 0,
                    Strength.values()[(int) numbers[at + 2]],
                    numbers[at + 3],
                    numbers[at + 4],
                    numbers[at + 5],
                    numbers[at + 6],
                    numbers[at + 7],
                    names.next(),
                    numbers[at + 8],
                    (int) numbers[at + 9],
                    (int) numbers[at + 10]));
        }
        return List.copyOf(holders);
    }
}
