package org.heapspy.analysis.holders;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.column.Columns;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongColumn;
import org.heapspy.model.Strength;

/** The holders of a heap. Each object that has a path belongs to exactly one, so they add up. */
public final class Holders {
    private static final double SHARE_OF_PATHS = 0.3;
    private static final int NUMBERS = 11;

    private final HeapAnalysis heap;
    private final ShortestPaths paths;
    private final List<Holder> all;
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
        });
        labels = index.ints("labels");
        rowOfCell = index.longs("rows-of-cells");
        all = read(index);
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

    /** From a root to the holder. What several places hold together has the path of the first, and then the others. */
    public List<Place> pathOf(Holder holder) {
        List<Place> path = Places.of(heap).pathTo(holder.object(), holder.last());
        return Stream.concat(
                        path.stream(), holder.named().stream().filter(place -> !place.isGeneric() && !isChain(place)))
                .distinct()
                .toList();
    }

    /** Those that a user's name stands for: a holder's own, or that of one of its places, with or without the package. */
    public Stream<Holder> named(String name) {
        return all.stream().filter(holder -> holder.name().equals(name) || hasName(holder.named(), name));
    }

    /** Those that are {@link #named} so, and those whose paths lead through a place of that name. */
    public Stream<Holder> through(String name) {
        return all.stream()
                .filter(holder ->
                        holder.name().equals(name) || hasName(holder.named(), name) || hasName(pathOf(holder), name));
    }

    private static boolean hasName(List<Place> places, String name) {
        return places.stream()
                .flatMap(place -> Stream.of(place.name(), place.className() + "." + place.member()))
                .anyMatch(own -> own.equals(name) || (name.contains(".") && own.startsWith(name + ".")));
    }

    /** Its path has each of its fields already. */
    private static boolean isChain(Place place) {
        return place.member().contains(".");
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
                                holder.named().stream()
                                        .flatMap(place ->
                                                Stream.of(place.kind().name(), place.className(), place.member())),
                                Stream.of(holder.mainClass())))
                        .toList());
    }

    @SuppressWarnings("EnumOrdinal")
    private static List<Holder> read(Columns columns) {
        long[] numbers = columns.array("numbers");
        Iterator<String> names = columns.names("names").iterator();
        List<Holder> holders = new ArrayList<>();
        for (int at = 0; at < numbers.length; at += NUMBERS) {
            List<Place> named = new ArrayList<>();
            while (named.size() < numbers[at]) {
                named.add(new Place(Place.Kind.valueOf(names.next()), names.next(), names.next()));
            }
            holders.add(new Holder(
                    List.copyOf(named),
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
