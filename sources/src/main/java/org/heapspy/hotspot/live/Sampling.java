package org.heapspy.hotspot.live;

/**
 * Whether a JVM's memory is read, and how often. Where it cannot be, the JVM is watched through its log.
 *
 * @param rate samples a second, or 0 for none
 */
public record Sampling(int rate, Frames frames) {
    public static final int FASTEST = 1000;
    public static final Sampling NONE = new Sampling(0, Frames.PAUSES);
    public static final Sampling FOR_WINDOW = new Sampling(30, Frames.PAUSES_AND_CHANGES);
    public static final Sampling FOR_COMMANDS = new Sampling(FOR_WINDOW.rate, Frames.PAUSES);

    /** Which frames the source yields. */
    public enum Frames {
        /** Every sample. The JVM logs for us only once somebody wants to freeze it. */
        SAMPLES,
        /** The frames of each pause, and each sample in which the heap has changed. */
        PAUSES_AND_CHANGES,
        /** The frames of each pause, and a sample for each second without one, so that a count of frames is not spent on samples. */
        PAUSES
    }

    public static Sampling only(int rate) {
        return new Sampling(rate, Frames.SAMPLES);
    }

    public boolean isOn() {
        return rate > 0;
    }

    boolean withCollections() {
        return frames != Frames.SAMPLES;
    }
}
