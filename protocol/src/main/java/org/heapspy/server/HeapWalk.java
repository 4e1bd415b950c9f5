package org.heapspy.server;

/** Lists a heap's objects and roots. It is called inside a safepoint, and only if a client has asked for them. */
@FunctionalInterface
public interface HeapWalk {
    /** If it lists nothing, the safepoint has no objects. */
    void walk(int event, HeapListing heap);
}
