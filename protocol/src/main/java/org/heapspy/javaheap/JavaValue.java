package org.heapspy.javaheap;

/**
 * What a field or an element holds. It may be secret.
 *
 * @param bits as {@link RawHeap#read} gives them
 * @param target the object that a reference points to, or {@link ObjectGraph#NONE}
 */
public record JavaValue(String name, BasicType type, long bits, int target) {}
