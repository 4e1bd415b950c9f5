package org.heapspy.model;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The JVM's collector and settings, on which advice depends.
 *
 * @param jdk the feature release, such as 17, or 0 if all that is known is that it is after 8
 * @param regionBytes or 0
 * @param memoryBytes of its machine or container, or 0
 * @param options the {@code -XX} options that are known to be set to a number, or to true (1) or false (0)
 */
public record Vm(Collector collector, int jdk, long regionBytes, long memoryBytes, Map<String, Long> options) {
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

    public Vm {
        options = Map.copyOf(options);
    }

    public Vm(Collector collector, int jdk, long regionBytes) {
        this(collector, jdk, regionBytes, 0, Map.of());
    }

    /** Whether even young objects are collected concurrently with the program. */
    public boolean collectsConcurrently() {
        return collector == Collector.Z || collector == Collector.SHENANDOAH;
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
