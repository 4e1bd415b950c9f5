package org.heapspy.model;

import java.nio.IntBuffer;
import java.nio.LongBuffer;

/** Makes arrays of zeros, which for a large heap lie outside ours. They go when nothing refers to them. */
public interface ArrayStore {
    ArrayStore JAVA_HEAP = new ArrayStore() {
        @Override
        public IntBuffer ints(int count) {
            return IntBuffer.allocate(count);
        }

        @Override
        public LongBuffer longs(int count) {
            return LongBuffer.allocate(count);
        }
    };

    IntBuffer ints(int count);

    LongBuffer longs(int count);
}
