package org.heapspy.javaheap;

/** A stack chunk is an instance, then the frames of a virtual thread, and then a bit for each place that could hold a reference. */
public final class StackChunks {
    public static final String CLASS = "jdk.internal.vm.StackChunk";

    /** The field that counts the words of its frames. */
    public static final String WORDS = "size";

    private StackChunks() {}

    public static long bytesAfterFields(long words, int referenceBytes) {
        long frames = Long.BYTES * words;
        return frames + (frames / referenceBytes + Long.SIZE - 1) / Long.SIZE * Long.BYTES;
    }
}
