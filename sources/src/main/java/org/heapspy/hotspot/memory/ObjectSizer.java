package org.heapspy.hotspot.memory;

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
                    case STACK_CHUNK -> {
                        long frames = frameBytes(heap, object, type);
                        // After the frames comes a bit for each place that could hold a reference.
                        yield type.headerBytes()
                                + frames
                                + (frames / headers.referenceBytes + Long.SIZE - 1) / Long.SIZE * Long.BYTES;
                    }
                });
    }

    static long frameBytes(Memory heap, long chunk, VmClass type) {
        VmClass.Field size =
                type.field("size", 'I').orElseThrow(() -> new UnknownJvmException("the size of a stack chunk"));
        return (long) Long.BYTES * heap.i4(chunk + size.offset());
    }
}
