package org.heapspy.hotspot;

import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.heapspy.compose.FilledSpaces;
import org.heapspy.compose.HeapPart;
import org.heapspy.model.Accuracy;
import org.heapspy.model.Readings;
import org.heapspy.model.Space;

/** Draws a JVM's heap from whatever is known of it at one moment. */
public final class HeapPictures {
    private final JvmFacts jvm;
    private final RegionTiles regionTiles = new RegionTiles();
    private final G1RegionCounts shares = new G1RegionCounts();
    private final FilledSpaces spaceFills = new FilledSpaces();
    private final FilledSpaces totalFills = new FilledSpaces();
    private long largestTotal;

    public HeapPictures(JvmFacts jvm) {
        this.jvm = jvm;
    }

    public List<Space> ofRegions(Regions regions, Accuracy accuracy) {
        String info = switch (accuracy) {
            case EXACT, PROPORTIONAL, PROPORTIONAL_AND_STALE -> "";
            case STALE -> "As last seen: this pause logs no table of regions.";
            case FOLLOWED -> "Followed from the changes in the log, so a region in use may hold more.";
            case SAMPLED -> "Sampled by the JVM, up to about 0.1 s from the pause.";
            case TYPES_ONLY -> "Types are exact. How full a region is, is known only at a region sample.";
        };
        return List.of(regionTiles.of(regions, jvm, info).withAccuracy(accuracy));
    }

    /**
     * {@code counts} is indexed like {@link Regions#G1_TYPES}, with all humongous regions counted as "Humongous start".
     */
    public List<Space> ofRegionCounts(long[] counts, long used, long committed) {
        long named = G1RegionCounts.sumOf(counts);
        int tile = G1RegionCounts.tileBytes(jvm, used, named > 0 ? named : G1RegionCounts.USUAL_REGIONS);
        return List.of(shares.of(G1RegionCounts.TYPES, counts, tile, used, committed, jvm));
    }

    /** For a G1 heap whose source gives the bytes in eden and the survivors, but no regions. */
    public List<Space> ofYoungBytes(long eden, long survivors, long used, long committed) {
        int tile = G1RegionCounts.tileBytes(jvm, Math.max(jvm.limitBytes, committed), G1RegionCounts.USUAL_REGIONS);
        long[] counts = LongStream.of(0, eden, survivors, Math.max(0, used - eden - survivors))
                .map(bytes -> (bytes + tile - 1) / tile)
                .toArray();
        return List.of(shares.of(G1RegionCounts.BROAD_TYPES, counts, tile, used, committed, jvm));
    }

    /** Parallel and Serial fill each space from its bottom, so this is a true map. */
    public List<Space> ofSpaces(List<HeapPart> parts) {
        return spaceFills.of(parts, jvm.limitBytes, "");
    }

    /** Either figure may be unknown. */
    public List<Space> ofTotals(long used, long committed) {
        if (jvm.gc == Gc.G1 && used >= 0) {
            return ofRegionCounts(new long[Regions.G1_TYPES.size()], used, committed);
        }
        largestTotal = Math.max(largestTotal, Math.max(used, committed));
        long extent = Math.max(jvm.limitBytes, largestTotal);
        return totalFills.of(
                List.of(new HeapPart("Heap", used, committed < 0 ? extent : committed, Readings.UNKNOWN, extent)),
                jvm.limitBytes,
                FilledSpaces.PROPORTIONAL);
    }

    /** An empty picture with the expected spaces, for describing a run before its first real picture. */
    public List<Space> expected(boolean hasRegions) {
        if (hasRegions) {
            var none = new Regions();
            none.regionBytes = jvm.regionBytes;
            none.set(Regions.Column.USED, 0, 0);
            return ofRegions(none, Accuracy.EXACT);
        } else if (jvm.gc == Gc.PARALLEL || jvm.gc == Gc.SERIAL) {
            return new FilledSpaces()
                    .of(
                            Stream.of("Eden", "From", "To", "Old")
                                    .map(name -> new HeapPart(name, -1, 0))
                                    .toList(),
                            0,
                            "");
        }
        return new FilledSpaces().of(List.of(new HeapPart("Heap", -1, jvm.limitBytes)), 0, FilledSpaces.PROPORTIONAL);
    }
}
