package org.heapspy.hotspot;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** A table of a heap's regions, which is filled in as it is read. A region that is never set is uncommitted. */
public final class Regions {
    /** Enough for 256 GB in the smallest regions that G1 has. */
    public static final int MOST = 1 << 18;

    public static final List<String> G1_TYPES =
            List.of("Free", "Eden", "Survivor", "Old", "Humongous start", "Humongous continued", "Archive");
    public static final int FREE = 0;
    public static final int EDEN = 1;
    public static final int SURVIVOR = 2;
    public static final int OLD = 3;
    public static final int HUMONGOUS_START = 4;
    public static final int HUMONGOUS_CONTINUED = 5;
    public static final int ARCHIVE = 6;

    /** In the order of Shenandoah's own numbers. */
    public static final List<String> SHENANDOAH_TYPES = List.of(
            "Uncommitted",
            "Empty",
            "Regular",
            "Humongous start",
            "Humongous continued",
            "Collection set",
            "Pinned",
            "Trash",
            "Pinned collection set",
            "Pinned humongous start");

    /** The figures that a region may have. */
    public enum Column {
        USED,
        TYPE,
        COLLECTION_SET,
        LIVE,
        AGE,
        GENERATION
    }

    public long base = Readings.UNKNOWN;
    public long regionBytes;
    private final BitSet committed = new BitSet();
    private final int[] @Nullable [] columns = new int[Column.values().length][];
    private int size;

    /** A region past the limit is left out. */
    public void put(int region, int type) {
        set(Column.TYPE, region, type);
        if (region >= 0 && region < MOST) {
            committed.set(region);
            size = Math.max(size, region + 1);
        }
    }

    public void set(Column column, int region, long value) {
        if (region >= 0 && region < MOST) {
            int[] values = columns[column.ordinal()];
            if (values == null || region >= values.length) {
                values = Arrays.copyOf(values == null ? new int[0] : values, Math.max(64, 2 * region));
                columns[column.ordinal()] = values;
            }
            values[region] = (int) Math.max(0, Math.min(Integer.MAX_VALUE, value));
        }
    }

    public int get(Column column, int region) {
        int[] values = columns[column.ordinal()];
        return values == null || region < 0 || region >= values.length ? 0 : values[region];
    }

    public void uncommit(int region) {
        if (region >= 0 && region < MOST) {
            put(region, 0);
            committed.clear(region);
        }
    }

    boolean isCommitted(int region) {
        return committed.get(region);
    }

    /** One past the highest region that has been set. */
    public int size() {
        return size;
    }

    public long committedBytes() {
        return committed.cardinality() * regionBytes;
    }

    public long sum(Column column) {
        return committed.stream().mapToLong(region -> get(column, region)).sum();
    }

    /** A copy, in which the given columns are no longer known. */
    public Regions without(Column... dropped) {
        var copy = new Regions();
        copy.base = base;
        copy.regionBytes = regionBytes;
        copy.size = size;
        copy.committed.or(committed);
        for (Column column : Column.values()) {
            copy.columns[column.ordinal()] = List.of(dropped).contains(column) ? null : values(column, size);
        }
        return copy;
    }

    int @Nullable [] values(Column column, int tiles) {
        int[] values = columns[column.ordinal()];
        return values == null ? null : Arrays.copyOf(values, tiles);
    }
}
