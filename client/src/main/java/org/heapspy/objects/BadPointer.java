package org.heapspy.objects;

import org.heapspy.model.Corruption;
import org.heapspy.model.ObjectGraph;
import org.jspecify.annotations.Nullable;

/**
 * The pointer that a {@link Corruption} reports, expressed as indexes into an object graph.
 *
 * @param owner {@link ObjectGraph#NONE} for a root
 * @param position its index among the roots, or among the owner's references
 * @param target the object that it leads to or into, or {@link ObjectGraph#NONE}
 * @param meant the object that it used to lead to, in its current place, or {@link ObjectGraph#NONE}
 */
record BadPointer(int owner, int position, long value, int target, int meant) {
    static @Nullable BadPointer of(@Nullable Corruption found, ObjectGraph graph) {
        Corruption.Pointer pointer = found == null ? null : found.pointer();
        if (found == null || pointer == null) {
            return null;
        }
        return new BadPointer(
                pointer.owner() == null
                        ? ObjectGraph.NONE
                        : graph.startingAt(pointer.owner().address()),
                pointer.position(),
                pointer.value(),
                found.target() == null
                        ? ObjectGraph.NONE
                        : graph.startingAt(found.target().address()),
                found.past() == null
                        ? ObjectGraph.NONE
                        : graph.startingAt(found.past().now()));
    }

    boolean isRoot(int root) {
        return owner == ObjectGraph.NONE && position == root;
    }

    boolean isField(int object, int reference) {
        return owner == object && position == reference;
    }
}
