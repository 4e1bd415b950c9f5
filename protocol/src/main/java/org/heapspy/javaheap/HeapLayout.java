package org.heapspy.javaheap;

/**
 * The JVM's layout parameters, from which object sizes are computed.
 *
 * @param arrayHeaderBytes the bytes before the first element, for elements smaller than 8 bytes
 */
public record HeapLayout(int headerBytes, int arrayHeaderBytes, int referenceBytes, int alignment) {
    public long aligned(long bytes) {
        return (bytes + alignment - 1) & -alignment;
    }
}
