package org.heapspy.openj9;

import java.util.List;
import org.heapspy.compose.HeapPart;

/** The parts that a heap is drawn in. */
public enum HeapShape {
    WHOLE,
    OLD_AND_LARGE,
    GENERATIONS,
    EDEN_AND_REST;

    List<HeapPart> parts(Occupancy heap) {
        HeapPart old = heap.old().less(heap.large()).as("Old space");
        HeapPart large = heap.large().as("Large object area");
        return switch (this) {
            case WHOLE -> List.of(heap.whole().as("Heap"));
            case OLD_AND_LARGE -> List.of(old, large);
            case GENERATIONS -> List.of(heap.young().as("Nursery"), old, large);
            case EDEN_AND_REST -> List.of(heap.young().as("Eden"), heap.old().as("Other regions"));
        };
    }
}
