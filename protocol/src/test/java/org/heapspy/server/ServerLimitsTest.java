package org.heapspy.server;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

class ServerLimitsTest {
    private final ServerInterpreter server = new ServerInterpreter();
    private final Driver driver = space();

    @Test
    void events() {
        assertTakes(128, "128 events", count -> server.addEvent(count - 1, "Event"));
    }

    @Test
    void spaces() {
        assertTakes(128, "128 spaces", count -> server.addSpace(space()));
    }

    @Test
    void streams() {
        assertTakes(128, "128 streams", count -> driver.newStream("Used").build());
    }

    @Test
    void names() {
        Stream kind = driver.newStream("Kind").build();
        assertTakes(
                127,
                "127 names",
                count -> kind.setEnumNames(Collections.nCopies(count, "Name").toArray(String[]::new)));
    }

    private static void assertTakes(int most, String named, IntConsumer growTo) {
        for (int count = 1; count <= most; count++) {
            growTo.accept(count);
        }
        assertThatThrownBy(() -> growTo.accept(most + 1))
                .isInstanceOf(IndexOutOfBoundsException.class)
                .hasMessageContaining(named);
    }

    private static Driver space() {
        return new Driver("Heap", 0, 16, 16, false);
    }
}
