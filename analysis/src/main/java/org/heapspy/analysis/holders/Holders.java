package org.heapspy.analysis.holders;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.ClassName;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.column.Columns;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongColumn;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaHeap;

/** The holders of a heap. Each object that has a path belongs to exactly one, so they add up. */
public final class Holders {
    private static final double SHARE_OF_PATHS = 0.3;

    private final HeapAnalysis heap;
    private final ShortestPaths paths;
    private final List<Holder> all;
    private final Map<Holder, List<List<Place>>> routes;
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
            StoredHolders.write(rows, columns);
        });
        labels = index.ints("labels");
        rowOfCell = index.longs("rows-of-cells");
        all = StoredHolders.read(index);
        routes = StoredHolders.readRoutes(index, all);
    }

    public static Holders of(HeapAnalysis heap) {
        return of(heap, share -> {});
    }

    /** {@code progress} receives the fraction done, from 0 to 1, and may cancel the work by throwing. */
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

    /** The holders that a user's name matches, by their own name or by one of their places. */
    public Stream<Holder> named(String name) {
        Predicate<Place> isMeant = placesNamed(name);
        return all.stream().filter(holder -> hasName(holder, name, isMeant));
    }

    /** Those that are {@link #named} so, and those whose paths lead through a place of that name. */
    public Stream<Holder> through(String name) {
        Predicate<Place> isMeant = placesNamed(name);
        return all.stream()
                .filter(holder -> hasName(holder, name, isMeant)
                        || Stream.concat(Stream.of(pathOf(holder)), routesOf(holder).stream())
                                .flatMap(List::stream)
                                .anyMatch(isMeant));
    }

    private boolean hasName(Holder holder, String name, Predicate<Place> isMeant) {
        return holder.name().equals(name)
                || holder.named().stream().anyMatch(isMeant)
                || routesOf(holder).stream().anyMatch(route -> isMeant.test(route.get(route.size() - 1)));
    }

    /** A field may be named with or without its package, and by its object's class or any superclass. */
    private Predicate<Place> placesNamed(String name) {
        int dot = name.lastIndexOf('.');
        ClassName owner = ClassName.ofField(name);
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
}
