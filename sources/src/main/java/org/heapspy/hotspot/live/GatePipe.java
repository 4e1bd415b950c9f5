package org.heapspy.hotspot.live;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A pipe that a JVM can open by name. Only this process reads it, so once we are dead the JVM's writes fail at once. */
interface GatePipe extends Closeable {
    /** How many bytes it holds. */
    int capacity();

    /** Reads what is there without waiting, and gives the number of bytes. */
    int read(ByteBuffer into) throws IOException;

    /** Tells whether all the bytes fitted. If not, some of them are in the pipe, and it must be read empty. */
    boolean write(ByteBuffer bytes) throws IOException;
}
