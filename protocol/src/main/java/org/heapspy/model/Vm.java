package org.heapspy.model;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What advice depends on.
 *
 * @param jdk the feature release, such as 17, or 0 if all that is known is that it is after 8
 * @param regionBytes or 0
 */
public record Vm(Collector collector, int jdk, long regionBytes) {
    public static final Vm UNKNOWN = new Vm(Collector.UNKNOWN, 0, 0);

    /** The order is the recording format's. */
    public enum Collector {
        UNKNOWN,
        SERIAL,
        PARALLEL,
        CMS,
        G1,
        SHENANDOAH,
        Z,
        EPSILON,
        /** A simulated one that never moves objects. */
        FREE_LIST
    }

    /** Reads a version such as {@code 1.8.0_402} or {@code 21.0.2+13}. */
    public static int jdkOf(String version) {
        Matcher number = Pattern.compile("(?:1\\.)?(\\d{1,3})\\b").matcher(version);
        return number.lookingAt() ? Integer.parseInt(number.group(1)) : 0;
    }

    public boolean isBeforeJdk9() {
        return jdk > 0 && jdk < 9;
    }
}
