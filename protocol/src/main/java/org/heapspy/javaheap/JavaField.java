package org.heapspy.javaheap;

/**
 * A field of one class's instances, or a static field.
 *
 * @param owner the name of the class that declares it
 * @param at its offset in an instance, or the position of a static field in the source
 * @param reference its number among the references of the graph, or {@link ObjectGraph#NONE} for a primitive
 */
public record JavaField(String owner, String name, BasicType type, long at, int reference) {}
