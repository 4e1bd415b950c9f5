package org.heapspy.hotspot.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Lets the damage tests reach the reader of a JVM's counters. */
public final class CounterProbe {
    private CounterProbe() {}

    public static long read(Path file) {
        return PerfCounters.read(file).ofHeap("used");
    }

    /** A header, a number and a text. */
    public static byte[] sample() {
        ByteBuffer file =
                ByteBuffer.allocate(192).putInt(0xcafec0c0).putInt(24, 32).putInt(28, 2);
        for (int at = 32; at < file.capacity(); at += 80) {
            file.putInt(at, 80)
                    .putInt(at + 4, 20)
                    .put(at + 12, (byte) (at == 32 ? 'J' : 'B'))
                    .putInt(at + 16, 64);
            file.put(at + 20, "sun.gc.generation.0.space.0.used".getBytes(UTF_8))
                    .put(at + 64, "value".getBytes(UTF_8));
        }
        return file.array();
    }
}
