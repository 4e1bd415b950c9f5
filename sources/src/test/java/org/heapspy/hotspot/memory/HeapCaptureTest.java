package org.heapspy.hotspot.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Omission;
import org.heapspy.source.Threads;
import org.heapspy.testing.Jdks;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class HeapCaptureTest {
    private static final long GB = 1L << 30;

    @TempDir
    Path folder;

    /** The JVM is idle, which is as good as frozen. */
    @Tag("slow")
    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void classesMayBeUnloadedBeforeTheCopyAndAfterIt(int jdk) throws Exception {
        Process jvm = startPlugins(jdk);
        try (var memory = JvmMemory.open(Path.of("/proc/" + jvm.pid()), new JvmFacts())) {
            load(jvm, "Plugins$Counter");
            try (var capture = new HeapCapture(memory, memory.sample().orElseThrow())) {
                capture.rehearse(memory.sample().orElseThrow());
                load(jvm, "Plugins$Pair");
                assertThat(capture.copy(memory.sample().orElseThrow(), Duration.ofMinutes(1)))
                        .isTrue();
                load(jvm, "Plugins$Counter");

                var heap = new JavaHeap(capture.walk(share -> {}).heap(), share -> {});

                assertThat(heap.omissions()).doesNotContain(Omission.UNREAD_OBJECTS);
                assertThat(heap.classesNamed("Plugins$Counter")).isEmpty();
                assertThat(heap.graph()
                                .instancesOf(
                                        type -> heap.graph().className(type).equals("Plugins$Pair")))
                        .hasSize(1000)
                        .allMatch(pair -> heap.primitive(pair, "weight").orElse(0) == 7
                                && heap.text(heap.reference(pair, "right"), 10)
                                        .orElse("")
                                        .equals("right"));
            }
        } finally {
            jvm.destroyForcibly();
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aJvmThatDiesBeforeTheWalkGivesNoHeapAtAll(boolean afterTheCopy) throws Exception {
        Process jvm = startPlugins(17);
        try (var memory = JvmMemory.open(Path.of("/proc/" + jvm.pid()), new JvmFacts())) {
            load(jvm, "Plugins$Pair");
            HeapSample sample = memory.sample().orElseThrow();
            try (var capture = new HeapCapture(memory, sample)) {
                if (afterTheCopy) {
                    capture.copy(sample);
                }
                jvm.destroyForcibly().waitFor();

                assertThatThrownBy(() -> {
                            if (!afterTheCopy) {
                                capture.copy(sample);
                            }
                            capture.walk(share -> {});
                        })
                        .hasMessage("it has ended");
            }
        } finally {
            jvm.destroyForcibly();
        }
    }

    @Test
    void theWaitEndsAtTheLimitThoughAPieceIsStuck() {
        var stuck = new CountDownLatch(1);
        try (var threads = new CopyingThreads()) {
            assertThat(threads.runAll(
                            List.<Runnable>of(() -> Threads.await(stuck, Duration.ofMinutes(1))),
                            Duration.ofMillis(20)))
                    .isFalse();
        } finally {
            stuck.countDown();
        }
    }

    @Test
    void aCopyTakesAtMostHalfOfTheMemoryThatIsLeft() throws IOException {
        assertThat(CopyPages.ownBytesFor(2 * GB, 3 * GB, 100 * GB, false)).isBetween(GB, 3 * GB / 2);
        assertThat(CopyPages.ownBytesFor(GB, 8 * GB, 8 * GB, true)).isZero();
    }

    @Test
    void aCopyIsRefusedWhereThereIsNoRoom() {
        assertThatThrownBy(() -> CopyPages.ownBytesFor(GB, GB / 16, 100 * GB, false))
                .hasMessageContaining("has 64 MB left");
        assertThatThrownBy(() -> CopyPages.ownBytesFor(GB, 3 * GB, 100 * GB, true))
                .hasMessageContaining("temporary folder is in memory");
        assertThatThrownBy(() -> CopyPages.ownBytesFor(GB, 8 * GB, GB, false)).hasMessageContaining("needs 4 GB in");
    }

    private Process startPlugins(int jdk) throws Exception {
        Jdks.compile("Plugins", 17, folder);
        return Jdks.start(
                List.of(
                        Jdks.of(jdk) + "/bin/java",
                        "-Xmx64m",
                        "-XX:+UseSerialGC",
                        "-Xint",
                        "-cp",
                        folder.toString(),
                        "Plugins"),
                folder,
                "ready");
    }

    private static void load(Process jvm, String name) throws IOException {
        jvm.outputWriter(UTF_8).append(name).append('\n').flush();
        assertThat(jvm.inputReader(UTF_8).readLine()).isEqualTo("loaded");
        eventually(() ->
                assertThat(Jdks.jcmd(Jdks.OURS, jvm.pid(), "Thread.print")).contains("readBytes"));
    }
}
