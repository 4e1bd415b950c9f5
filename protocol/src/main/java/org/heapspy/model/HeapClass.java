package org.heapspy.model;

/**
 * Identifies a class within a heap.
 *
 * @param name in source form, as in {@code int[]}
 * @param loader the address of its class loader, 0 for the JVM's own, or {@link Readings#UNKNOWN}
 */
public record HeapClass(String name, long loader) {
    /** A class whose loader is unknown matches every class of the same name. */
    public boolean covers(HeapClass other) {
        return name.equals(other.name) && (loader == Readings.UNKNOWN || loader == other.loader);
    }
}
