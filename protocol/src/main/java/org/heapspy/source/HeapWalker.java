package org.heapspy.source;

import java.util.List;
import java.util.Optional;
import org.heapspy.model.Sighting;

/** Reads the objects of a running VM while it is frozen. Any thread may ask. */
public interface HeapWalker {
    Optional<FrozenHeap> frozenHeap();

    /** Of the object that is followed: one sighting for each freeze since it was chosen, up to its end. */
    List<Sighting> trail();
}
