package org.heapspy.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import org.heapspy.connection.Address;

/** A program with a GCspy server in it, which goes through the events "GC start" and "GC end" without end. */
public interface ServerHost extends AutoCloseable {
    Address address();

    long safepoints();

    @Override
    void close() throws IOException;

    default void assertRunning() {
        long before = safepoints();
        eventually(() -> assertThat(safepoints()).isGreaterThan(before + 200));
    }
}
