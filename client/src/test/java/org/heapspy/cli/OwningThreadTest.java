package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.heapspy.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only stacks hold the service: that of {@code main} for good, and that of a request for a moment. */
@Tag("slow")
class OwningThreadTest {
    static final class Service {}

    record Request(Service service) {}

    public static void main(String[] args) throws InterruptedException {
        var service = new Service();
        Queue<Request> requests = new ArrayDeque<>(List.of(new Request(service)));
        var worker = new Thread(() -> handle(requests.remove(), args[0]), "request");
        try {
            worker.start();
            worker.join();
        } finally {
            Reference.reachabilityFence(service);
        }
    }

    private static void handle(Request request, String dump) {
        try {
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(dump, true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Reference.reachabilityFence(request);
        }
    }

    @Test
    void anObjectBelongsToTheOldestThreadThatHoldsIt(@TempDir Path folder) throws Exception {
        Path dump = folder.resolve("service.hprof");
        Programs.runMain(OwningThreadTest.class, dump);

        assertThat(CommandResult.ofSuccess("why", dump, Service.class.getName()).out())
                .contains("local variable of thread main")
                .doesNotContain("thread request");
        assertThat(CommandResult.ofSuccess("why", dump, Request.class.getName()).out())
                .contains("local variable of thread request");
    }
}
