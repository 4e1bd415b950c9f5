package org.heapspy.hotspot.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.heapspy.file.FileSource;
import org.heapspy.model.Report;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class LateRecordingTest {
    /** Allocates 1,500 MB, partly under an earlier recording, and then records 20 MB of int[] in two chunks. */
    private static final String PROGRAM = """
            import java.util.*;
            import java.util.concurrent.*;
            import jdk.jfr.*;

            class Late {
                static volatile Object sink;
                static final ExecutorService POOL = Executors.%s;

                static void allocate(int megabytes, Callable<Object> kilobyte) throws Exception {
                    POOL.invokeAll(Collections.<Callable<Object>>nCopies(megabytes, () -> {
                        for (int i = 0; i < 1024; i++) sink = kilobyte.call();
                        return null;
                    }));
                }

                public static void main(String[] arguments) throws Exception {
                    Configuration profile = Configuration.getConfiguration("profile");
                    try (var earlier = new Recording(profile)) {
                        earlier.start();
                        allocate(500, () -> new long[126]);
                    }
                    allocate(1000, () -> new long[126]);
                    try (var recording = new Recording(profile); var another = new Recording()) {
                        recording.start();
                        allocate(10, () -> new int[252]);
                        another.start();
                        allocate(10, () -> new int[252]);
                        recording.dump(java.nio.file.Path.of("late.jfr"));
                    }
                    POOL.shutdown();
                }
            }
            """;

    @ParameterizedTest
    @CsvSource({
        "17, newFixedThreadPool(2)",
        "21, newVirtualThreadPerTaskExecutor()",
        "25, newVirtualThreadPerTaskExecutor()"
    })
    void whatWasAllocatedBeforeTheRecordingIsNotInItsEstimates(int jdk, String pool, @TempDir Path folder)
            throws Exception {
        Files.writeString(folder.resolve("Late.java"), PROGRAM.formatted(pool));
        Programs.output(new ProcessBuilder(Jdks.of(jdk).resolve("bin/java").toString(), "-Xmx64m", "Late.java")
                .directory(folder.toFile()));

        Collected read = Collected.from(new FileSource(folder.resolve("late.jfr")));

        var classes = read.reports(Report.Classes.class).get(0).rows();
        assertThat(classes)
                .filteredOn(row -> row.name().equals("int[]"))
                .singleElement()
                .satisfies(row -> assertThat(row.bytes() >> 20).isBetween(8L, 25L));
        assertThat(read.reports(Report.Allocations.class).get(0).sites().stream()
                        .filter(site -> !site.humongous())
                        .mapToLong(Report.AllocationSite::bytes)
                        .sum())
                .isEqualTo(classes.stream().mapToLong(Report.ClassRow::bytes).sum())
                .isLessThan(40 << 20);
    }
}
