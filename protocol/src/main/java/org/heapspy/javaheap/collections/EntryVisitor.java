package org.heapspy.javaheap.collections;

import org.heapspy.model.ObjectGraph;

@FunctionalInterface
public interface EntryVisitor {
    /** Returns false to stop. {@link ObjectGraph#NONE} stands for null, and for the key in what is no map. */
    boolean entry(int key, int value);
}
