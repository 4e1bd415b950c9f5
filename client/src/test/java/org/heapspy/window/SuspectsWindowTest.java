package org.heapspy.window;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SuspectsWindowTest extends WindowTestBase {
    @Test
    void aFlightRecordingOfALeakShowsItsLineAndField() {
        open(Path.of("../sources/src/test/resources/field/old-objects-jdk17.jfr.gz"), false);

        tab("Findings");
        expectText("Evidence: The live set keeps growing: a leak, unless it is a cache", "held by Shop.SESSIONS");
        tab("Leak Suspects");

        expectRow("Table of leak suspects", "keeps growing", "Shop.SESSIONS", "Shop.main:14", "byte[]", "119");
        expectRow("Table of leak suspects", "Shop.orders", "Shop.main:15", "Shop.SHOP › Shop.orders");
        expect("Note on the leak suspects", "estimate");
    }
}
