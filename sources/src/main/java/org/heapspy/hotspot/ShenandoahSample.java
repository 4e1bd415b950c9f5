package org.heapspy.hotspot;

/** Reads the numbers in which Shenandoah samples its regions. */
public final class ShenandoahSample {
    private static final int PERCENT = 0x7f;

    private ShenandoahSample() {}

    /** Only a generational JVM, whose samples have version 2, gives ages. */
    public static Regions read(long[] samples, long regionBytes, boolean hasAges) {
        var regions = new Regions();
        regions.regionBytes = regionBytes;
        for (int region = 0; region < samples.length; region++) {
            long sample = samples[region];
            int state = (int) Math.min(Regions.SHENANDOAH_TYPES.size() - 1, sample >>> 58);
            regions.put(region, state);
            regions.set(Regions.Column.USED, region, (sample & PERCENT) * regionBytes / 100);
            regions.set(Regions.Column.LIVE, region, ((sample >> 7) & PERCENT) * regionBytes / 100);
            if (hasAges) {
                regions.set(Regions.Column.AGE, region, (sample >> 51) & 0xf);
                regions.set(Regions.Column.GENERATION, region, Math.min(2, (sample >> 56) & 3));
            }
            if (state == 0) {
                regions.uncommit(region);
            }
        }
        return regions;
    }
}
