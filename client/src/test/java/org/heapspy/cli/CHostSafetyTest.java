package org.heapspy.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.heapspy.connection.GcspyConnection;
import org.heapspy.testing.CHost;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Waiting;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@Tag("slow")
class CHostSafetyTest {
    /** More are tried with {@code -Dkills=100}. */
    private static final int KILLS = Integer.getInteger("kills", 6);

    @TempDir
    Path folder;

    /** Through {@code serve}, so that heapspy is at times pausing and stepping the host when it dies. */
    @Test
    @Timeout(3600)
    void killingHeapspyAtAnyMomentLeavesTheHostRunning() throws Exception {
        var random = new Random(1);
        try (var host = new CHost(folder, 5000)) {
            for (int kill = 0; kill < KILLS; kill++) {
                Process heapspy = Processes.start(
                        folder, List.of(), List.of("serve", host.address().toString(), "--port", "0"));
                try (var client = new GcspyConnection(Processes.addressOf(heapspy), kill % 3 > 0)) {
                    Collected.watching(client);
                    IntStream.range(0, kill % 3 == 2 ? 1000 : 0)
                            .forEach(step -> client.control().orElseThrow().step());
                    Thread.sleep(random.nextInt(300));
                    Waiting.exitStatusOf(heapspy.destroyForcibly());
                    host.assertRunning();
                }
            }
        }
    }
}
