package org.heapspy.model;

import org.heapspy.column.IntColumn;
import org.heapspy.column.LongColumn;

/** Objects with their references and roots. {@link GraphBuilder} makes one for any source. */
public final class ObjectGraph extends ObjectList {
    private final GraphBuilder.References source;
    private final Roots roots;
    private final LongColumn first;
    private final IntColumn targets;

    ObjectGraph(ObjectList objects, GraphBuilder.References source, Roots roots, LongColumn first, IntColumn targets) {
        super(objects, objects.extents());
        this.source = source;
        this.roots = roots;
        this.first = first;
        this.targets = targets;
    }

    /** The roots that best explain why an object is alive come first. */
    public Roots roots() {
        return roots;
    }

    /** The number of an object's references, including null ones. */
    public int references(int object) {
        return (int) (first.get(object + 1) - first.get(object));
    }

    public int target(int object, int reference) {
        return targetIn(firstSlot(object) + reference);
    }

    public Strength strength(int object, int reference) {
        return targets.get(firstSlot(object) + reference) >= 0 ? Strength.STRONG : source.weakness(object, reference);
    }

    /** A field's name, or {@code [index]}. */
    public String referenceName(int object, int reference) {
        return source.name(object, reference, references(object));
    }

    /** All references share one array of slots. An object's slots end where the next object's start. */
    public long firstSlot(int object) {
        return first.get(object);
    }

    public int targetIn(long slot) {
        return Math.abs(targets.get(slot)) - 1;
    }

    /** The target of a strong reference, {@link #NONE} for null, and less than that for a weaker reference. */
    public int strongTargetIn(long slot) {
        return targets.get(slot) - 1;
    }
}
