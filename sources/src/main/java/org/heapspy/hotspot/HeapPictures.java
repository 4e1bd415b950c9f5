package org.heapspy.hotspot;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.heapspy.compose.Fills;
import org.heapspy.compose.Part;
import org.heapspy.model.Readings;
import org.heapspy.model.Space;

/** Draws a JVM's heap from whatever is known of it at one moment. */
public final class HeapPictures {
    private final Jvm jvm;
    private final RegionTiles regionTiles = new RegionTiles();
    private final G1Shares shares = new G1Shares();
    private final Fills spaceFills = new Fills();
    private final Fills totalFills = new Fills();
    private long largestTotal;

    public HeapPictures(Jvm jvm) {
        this.jvm = jvm;
    }

    static boolean isProportional(List<Space> picture) {
        return requireNonNullElse(picture.get(0).info(), "").startsWith("Proportional fill");
    }

    public List<Space> ofRegions(Regions regions, String info) {
        return List.of(regionTiles.of(regions, jvm, info));
    }

    /** {@code counts} is by G1's types, with all humongous regions under the first of their two. */
    public List<Space> ofRegionCounts(long[] counts, long used, long committed) {
        return List.of(shares.of(G1Shares.TYPES, counts, used, committed, jvm));
    }

    /** For a G1 of which only the bytes in the young regions are known. */
    public List<Space> ofYoungBytes(long eden, long survivors, long used, long committed) {
        long[] counts = LongStream.of(0, eden, survivors, Math.max(0, used - eden - survivors))
                .map(bytes -> (bytes + jvm.regionBytes - 1) / jvm.regionBytes)
                .toArray();
        return List.of(shares.of(G1Shares.BROAD_TYPES, counts, used, committed, jvm));
    }

    /** Parallel and Serial fill each space from its bottom, so this is a true map. */
    public List<Space> ofSpaces(List<Part> parts) {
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
                List.of(new Part("Heap", used, committed < 0 ? extent : committed, Readings.UNKNOWN, extent)),
                jvm.limitBytes,
                Fills.PROPORTIONAL);
    }

    /** The form that a running JVM's pictures will have. */
    public List<Space> expected(boolean hasRegions) {
        if (hasRegions) {
            var none = new Regions();
            none.regionBytes = jvm.regionBytes;
            none.set(Regions.Column.USED, 0, 0);
            return ofRegions(none, "");
        } else if (jvm.gc == Gc.PARALLEL || jvm.gc == Gc.SERIAL) {
            return new Fills()
                    .of(
                            Stream.of("Eden", "From", "To", "Old")
                                    .map(name -> new Part(name, -1, 0))
                                    .toList(),
                            0,
                            "");
        }
        return new Fills().of(List.of(new Part("Heap", -1, jvm.limitBytes)), 0, Fills.PROPORTIONAL);
    }
}
