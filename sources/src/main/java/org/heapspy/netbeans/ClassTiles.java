package org.heapspy.netbeans;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.compose.Layouts;
import org.heapspy.model.Accuracy;
import org.heapspy.model.Report;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.TileNames;

/**
 * Shares out the tiles of a space among classes, by their bytes. The largest come first, and the small ones share a
 * colour.
 */
final class ClassTiles {

    private static final int NAMED_CLASSES = 7;
    private static final int USUAL_TILES = 1024;
    private static final int MAX_TILES = 1 << 16;

    private final List<Map.Entry<String, Long>> shares = new ArrayList<>();

    ClassTiles(List<Report.ClassRow> rows) {
        List<Map.Entry<String, Long>> ranked = rows.stream()
                .filter(row -> row.bytes() > 0)
                .collect(Collectors.groupingBy(
                        Report.ClassRow::name, TreeMap::new, Collectors.summingLong(Report.ClassRow::bytes)))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .toList();
        int named = ranked.size() <= NAMED_CLASSES + 1 ? ranked.size() : NAMED_CLASSES;
        shares.addAll(ranked.subList(0, named));
        if (named < ranked.size()) {
            shares.add(Map.entry(
                    "Other classes",
                    ranked.stream().skip(named).mapToLong(Map.Entry::getValue).sum()));
        }
    }

    long bytes() {
        return Math.max(0, shares.stream().mapToLong(Map.Entry::getValue).sum());
    }

    Space space(String name, String caveat) {
        int tileBytes = Layouts.tileFor(bytes(), USUAL_TILES);
        IntStream.Builder used = IntStream.builder();
        IntStream.Builder owned = IntStream.builder();
        for (int owner = 0; owner < shares.size(); owner++) {
            for (long left = Math.min(
                            (long) MAX_TILES * tileBytes, shares.get(owner).getValue());
                    left > 0;
                    left -= tileBytes) {
                used.add((int) Math.min(tileBytes, left));
                owned.add(owner);
            }
        }
        int[] owners = owned.build().toArray();
        List<String> names = shares.isEmpty()
                ? List.of("No class")
                : shares.stream().map(Map.Entry::getKey).toList();
        SpaceLayout layout = Layouts.space(
                0,
                true,
                name,
                "Tile",
                tileBytes,
                TileNames.blank(owners.length),
                List.of(Layouts.used(tileBytes), Layouts.kinds(1, "Class", names)));
        byte[] control = Space.blank(layout).control();
        return new Space(
                layout,
                "Proportional fill: tiles are shared out among classes by bytes." + caveat,
                control,
                List.of(
                        new StreamData(used.build().toArray(), new long[] {bytes()}),
                        Layouts.counted(owners, control, names.size())),
                Accuracy.PROPORTIONAL);
    }
}
