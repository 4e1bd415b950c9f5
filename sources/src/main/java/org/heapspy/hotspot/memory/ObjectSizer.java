package org.heapspy.hotspot.memory;

import org.heapspy.javaheap.StackChunks;

/** Tells the size of an object from its class and its contents. */
record ObjectSizer(ObjectHeaders headers, int mirrorSizeAt) {
    /** It may be nonsense if no object is there. */
    long bytes(Memory heap, long object, VmClass type) {
        return headers.aligned(
                switch (type.shape()) {
                    case INSTANCE -> type.headerBytes();
                    case MIRROR -> (long) Long.BYTES * heap.i4(object + mirrorSizeAt);
                    case ARRAY -> {
                        long length = headers.lengthOf(heap, object);
                        yield length < 0 ? -type.headerBytes() : type.headerBytes() + (length << type.elementShift());
                    }
                    case STACK_CHUNK ->
                        type.headerBytes()
                                + StackChunks.bytesAfterFields(
                                        heap.i4(object + type.offsetOf(StackChunks.WORDS)), headers.referenceBytes);
                });
    }
}
