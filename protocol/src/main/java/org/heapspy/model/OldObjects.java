package org.heapspy.model;

import java.util.List;

/**
 * The objects that a JVM sampled at allocation, and that were still in the heap when it wrote its flight recording.
 * They carry names of classes, methods and fields, but none of the program's values. Times count from the start of
 * sampling.
 *
 * @param micros when the samples were written
 * @param oldCollectionMicros when the last finished collection of the old space began, or {@link Readings#UNKNOWN}
 * @param floors for each quarter of that time, the fewest bytes that a collection left, or {@link Readings#UNKNOWN}
 */
public record OldObjects(int process, long micros, long oldCollectionMicros, List<Long> floors, List<Sample> samples)
        implements Report {
    public static final int QUARTERS = 4;

    /**
     * One sampled object.
     *
     * @param stack has the innermost method first
     * @param path leads from the object to its root. Consecutive equal links are given once
     */
    public record Sample(String className, long allocatedMicros, List<String> stack, List<Link> path, Root root) {}

    /** {@code field} is empty for an array's element, and where the JVM does not name it. */
    public record Link(String className, String field, boolean isStatic) {}

    /** The order is the recording format's. */
    public enum Root {
        /** The JVM found no root, or did not search for one. */
        NONE,
        LOCAL_VARIABLE,
        OTHER
    }

    public OldObjects within(VmProcess owner) {
        return new OldObjects(owner.index(), micros, oldCollectionMicros, floors, samples);
    }

    public boolean hasStacks() {
        return samples.stream().anyMatch(sample -> !sample.stack().isEmpty());
    }

    public boolean hasPaths() {
        return samples.stream().anyMatch(sample -> sample.root() != Root.NONE);
    }
}
