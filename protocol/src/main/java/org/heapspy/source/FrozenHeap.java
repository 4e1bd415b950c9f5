package org.heapspy.source;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.heapspy.model.Extent;
import org.heapspy.model.Frame;
import org.heapspy.model.Survival;

/** The heap of a VM that is frozen at a safepoint. Any thread may read it, until the VM goes on. */
public interface FrozenHeap {
    /** Why objects cannot be walked safely. */
    enum Obstacle {
        /** Only the collector can tell where a reference points, as in ZGC. */
        ENCODED_REFERENCES,
        /** It may be possible at another safepoint. */
        OBJECTS_ARE_MOVING
    }

    /** The VM went on or ended before the reading was done, so none of it is given. */
    final class ReleasedException extends IOException {
        private static final long serialVersionUID = 1;

        public final boolean vmEnded;

        public ReleasedException(boolean vmEnded) {
            super(vmEnded ? "the VM has ended" : "the VM has gone on");
            this.vmEnded = vmEnded;
        }
    }

    /** The index of its frame. */
    long safepoint();

    long usedBytes();

    Optional<Obstacle> obstacle();

    /** All the objects, once they no longer depend on the VM. */
    interface Copy {
        /** The frame with those objects, and the streams that they give. This indexes their references, so let the VM go first. */
        Frame frame();
    }

    /** {@code progress} may stop it by throwing. */
    Copy copy(DoubleConsumer progress) throws IOException;

    /** In address order. */
    List<Extent> extents();

    /** Its frame with only the objects of the tile that has an address. */
    Frame withObjectsAround(long address) throws IOException;

    /** Present after a young or mixed collection before which the VM was frozen too. */
    Optional<Survival> survival(DoubleConsumer progress) throws IOException;

    /** Starts {@linkplain HeapWalker#trail the trail} of the object at an address, unless the VM has gone on. It does not block. */
    void follow(long address);
}
