package org.heapspy.javaheap.collections;

import org.heapspy.model.ObjectGraph;

@FunctionalInterface
public interface EntryVisitor {
    /** Returns false to stop. {@link ObjectGraph#NONE} stands for null, and is the key if the collection is no map. */
    boolean entry(int key, int value);
}
