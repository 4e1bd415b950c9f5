package org.heapspy.source;

import java.util.List;
import java.util.Optional;
import org.heapspy.model.Sighting;

/** Reads the objects of a running VM while it is held. Any thread may ask. */
public interface HeapWalker {
    Optional<FrozenHeap> held();

    /** Of the object that is followed: one sighting for each hold since it was chosen, up to its end. */
    List<Sighting> trail();
}
