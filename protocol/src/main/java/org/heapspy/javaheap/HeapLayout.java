package org.heapspy.javaheap;

/**
 * The sizes from which those of objects follow.
 *
 * @param arrayHeaderBytes those before the elements, where these are smaller than 8
 */
public record HeapLayout(int headerBytes, int arrayHeaderBytes, int referenceBytes, int alignment) {
    public long aligned(long bytes) {
        return (bytes + alignment - 1) & -alignment;
    }
}
