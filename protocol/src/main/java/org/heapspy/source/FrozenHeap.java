package org.heapspy.source;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.heapspy.model.Extent;
import org.heapspy.model.Frame;
import org.heapspy.model.Survival;

/** The heap of a VM that is frozen at a safepoint. Any thread may read it until the VM resumes. */
public interface FrozenHeap {
    /** Why objects cannot be walked safely. */
    enum Obstacle {
        /** Only the collector can tell where a reference points, as in ZGC. */
        ENCODED_REFERENCES,
        /** The collector is moving objects, so a walk may succeed at another safepoint. */
        OBJECTS_ARE_MOVING
    }

    /** The VM resumed or ended before the read finished, so the result is discarded. */
    final class ReleasedException extends IOException {
        private static final long serialVersionUID = 1;

        public final boolean vmEnded;

        public ReleasedException(boolean vmEnded) {
            super(vmEnded ? "the VM has ended" : "the VM has resumed");
            this.vmEnded = vmEnded;
        }
    }

    /** The index of this safepoint's frame. */
    long safepoint();

    long usedBytes();

    Optional<Obstacle> obstacle();

    /** A copy of all objects, which stays valid after the VM resumes. */
    interface Copy {
        /** The frame with the copied objects and their streams. This indexes all references, so resume the VM first. */
        Frame frame();
    }

    /** Copies the heap. {@code progress} may cancel the copy by throwing. */
    Copy copy(DoubleConsumer progress) throws IOException;

    /** The heap's address ranges, in address order. */
    List<Extent> extents();

    /** The safepoint's frame, with only the objects of the tile that contains the address. */
    Frame withObjectsAround(long address) throws IOException;

    /** Which objects survived a young or mixed collection. Present only if the VM was also frozen before it. */
    Optional<Survival> survival(DoubleConsumer progress) throws IOException;

    /** Starts {@linkplain HeapWalker#trail tracking} an object, unless the VM has resumed. Does not block. */
    void follow(long address);
}
