package org.heapspy.analysis.verify;

import java.util.Optional;
import java.util.stream.IntStream;
import org.heapspy.model.ObjectList;
import org.heapspy.model.PointerKind;
import org.heapspy.model.RuntimeHeap;

/** A root, identified by its position, or a field, identified by its slot. */
record Edge(int owner, int index) {
    static Edge root(int position) {
        return new Edge(ObjectList.NONE, position);
    }

    boolean isRoot() {
        return owner == ObjectList.NONE;
    }

    long value(RuntimeHeap heap) {
        return isRoot() ? heap.roots().get(index).target() : heap.pointer(index);
    }

    int target(RuntimeHeap heap) {
        return isRoot() ? heap.target(heap.roots().get(index)) : heap.target(index);
    }

    PointerKind kind(RuntimeHeap heap) {
        return isRoot() ? heap.roots().get(index).kind() : heap.kind(index);
    }

    String name(RuntimeHeap heap) {
        return isRoot() ? heap.roots().get(index).name() : heap.fieldName(index);
    }

    /** The same root or field in another heap of the run, where the owner is {@code otherOwner}. */
    Optional<Edge> in(RuntimeHeap other, int otherOwner, RuntimeHeap own) {
        if (isRoot()) {
            return Optional.of(Pairing.sameRoots(other, own)[index])
                    .filter(root -> root >= 0)
                    .map(Edge::root);
        }
        return otherOwner == ObjectList.NONE
                ? Optional.empty()
                : IntStream.range(other.firstSlot(otherOwner), other.firstSlot(otherOwner + 1))
                        .filter(slot -> other.fieldKey(slot) == own.fieldKey(index))
                        .mapToObj(slot -> new Edge(otherOwner, slot))
                        .findFirst();
    }
}
