package org.heapspy.source;

import java.util.List;
import java.util.Optional;
import org.heapspy.model.Sighting;

/** Reads the objects of a running VM while it is frozen. Any thread may ask. */
public interface HeapWalker {
    Optional<FrozenHeap> frozenHeap();

    /** The history of the tracked object: one sighting per freeze since it was chosen, until it died or was lost. */
    List<Sighting> trail();
}
