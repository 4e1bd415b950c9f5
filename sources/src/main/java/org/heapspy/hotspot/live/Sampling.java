package org.heapspy.hotspot.live;

/**
 * Whether a JVM's memory is read, and how often. Where it cannot be, the JVM is watched through its log.
 *
 * @param rate samples a second, or 0 for none
 * @param withCollections whether the JVM logs its collections for us even while nobody wants to hold it
 */
public record Sampling(int rate, boolean withCollections) {
    public static final int FASTEST = 1000;
    public static final Sampling NONE = new Sampling(0, true);
    public static final Sampling USUAL = new Sampling(30, true);

    public boolean isOn() {
        return rate > 0;
    }
}
