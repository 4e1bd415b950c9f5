package org.heapspy.hotspot.memory;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.model.Extent;
import org.heapspy.model.GcHeader;
import org.heapspy.model.Survival;

/** Counts survivors by walking the evacuated memory, where each copied object has left a forwarding address. */
final class SurvivalCount {
    private final Evacuation evacuation;
    private final Map<Integer, long[]> objectsAndBytes = new HashMap<>();
    private final Map<Survival.Move, Long> moves = new LinkedHashMap<>();

    private SurvivalCount(Evacuation evacuation) {
        this.evacuation = evacuation;
    }

    /** {@code gaps} are the parts of the TLABs that were unused before the collection, and now hold filler objects. */
    static Survival of(FrozenMemory jvm, Evacuation evacuation, NavigableMap<Long, Long> gaps, DoubleConsumer progress)
            throws IOException {
        var count = new SurvivalCount(evacuation);
        var walker = new ObjectWalker(jvm, jvm.memory, gaps, evacuation.after());
        List<HeapSample.Area> areas = evacuation.before().areas();
        long unknown = 0;
        for (int at = 0; at < areas.size(); at++) {
            HeapSample.Area area = areas.get(at);
            Evacuation.Effect effect = evacuation.effectOn(area);
            if (effect == Evacuation.Effect.EMPTIED) {
                walker.walk(
                        area, area.top(), (address, home, type, bytes) -> count.add(area, address, home, type, bytes));
                progress.accept((double) at / areas.size());
            }
            unknown += effect == Evacuation.Effect.UNKNOWN ? area.top() - area.bottom() : 0;
        }
        return count.result(jvm.classes, unknown + walker.skippedBytes());
    }

    private void add(HeapSample.Area area, long address, long home, VmClass type, long bytes) {
        Survival.Outcome outcome = Survival.Outcome.DIED;
        if (home != address) {
            boolean promoted = area.generation() != GcHeader.Generation.OLD
                    && evacuation.after().generationAt(home) == GcHeader.Generation.OLD;
            outcome = promoted ? Survival.Outcome.PROMOTED : Survival.Outcome.SURVIVED;
            moves.merge(
                    new Survival.Move(tileOf(address).orElse(null), tileOf(home).orElseThrow(), 0), bytes, Long::sum);
        }
        long[] sums =
                objectsAndBytes.computeIfAbsent(type.index(), key -> new long[2 * Survival.Outcome.values().length]);
        sums[2 * outcome.ordinal()]++;
        sums[2 * outcome.ordinal() + 1] += bytes;
    }

    private Optional<Survival.Tile> tileOf(long address) {
        for (Extent extent : evacuation.after().extents()) {
            if (extent.has(address)) {
                return Optional.of(new Survival.Tile(extent.spaceId(), extent.tileOf(address)));
            }
        }
        return Optional.empty();
    }

    private Survival result(VmClasses classes, long unknownBytes) {
        return new Survival(
                objectsAndBytes.entrySet().stream()
                        .map(sums -> new Survival.ClassRow(
                                classes.all.get(sums.getKey()).name(),
                                Stream.of(Survival.Outcome.values())
                                        .collect(Collectors.toMap(
                                                outcome -> outcome,
                                                outcome -> new Survival.Amount(
                                                        sums.getValue()[2 * outcome.ordinal()],
                                                        sums.getValue()[2 * outcome.ordinal() + 1])))))
                        .toList(),
                moves.entrySet().stream()
                        .map(move -> new Survival.Move(
                                move.getKey().from(), move.getKey().to(), move.getValue()))
                        .toList(),
                unknownBytes);
    }
}
