package org.heapspy.hotspot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.heapspy.file.Fixtures;
import org.heapspy.model.GcCollection;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Jdks;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One run of a real JVM, short of room so that its collector fails, as its log and its flight recording tell it. */
@Tag("slow")
class LogAndFlightRecordingTest {
    @TempDir
    Path folder;

    static Stream<Arguments> runs() throws IOException {
        return Jdks.all().keySet().stream()
                .filter(feature -> feature > 8)
                .flatMap(feature -> collectorsOf(feature).stream().map(collector -> Arguments.of(feature, collector)));
    }

    private static List<String> collectorsOf(int feature) {
        return switch (feature) {
            case 11 -> List.of("G1", "ConcMarkSweep");
            case 21 -> List.of("G1", "Z");

            default -> List.of("Serial", "Parallel", "G1", "Shenandoah", "Z");
        };
    }

    @ParameterizedTest
    @MethodSource("runs")
    void bothGiveEachCollectionTheSameScopeAndFailures(int feature, String collector) throws Exception {
        Jdks.runLoad(
                Jdks.of(feature),
                folder,
                "-XX:+Use" + collector
                        + "GC -Xmx64m -Xms64m -Xlog:gc*:file=gc.log -XX:StartFlightRecording=filename=gc.jfr",
                (collector.equals("Z") ? 20 : 42) + " 300 explicit");
        Map<Long, String> logged = summaries("gc.log");
        Map<Long, String> recorded = summaries("gc.jfr");

        // The recording starts after the JVM's first collections, and may stop in the middle of its last.
        long last = Collections.max(recorded.keySet());
        recorded.keySet().removeIf(id -> id >= last - 1);
        assertThat(recorded).hasSizeGreaterThan(2);
        assertThat(logged).containsAllEntriesOf(recorded);
        long first = Collections.min(recorded.keySet());
        List<GcCollection> all = Fixtures.read(folder.resolve("gc.log")).reports(GcCollection.class);
        long end = all.stream()
                .filter(each -> recorded.containsKey(each.gcId()))
                .mapToLong(GcCollection::endMicros)
                .max()
                .orElseThrow();
        // Serial logs a young collection that gives up before it starts, and records none.
        assertThat(all)
                .filteredOn(each -> each.gcId() > first + 1
                        && each.endMicros() < end
                        && each.gcId() < last - 1
                        && !recorded.containsKey(each.gcId()))
                .allMatch(each -> collector.equals("Serial")
                        && each.heap().after() >= each.heap().before());
    }

    private Map<Long, String> summaries(String file) throws SourceException {
        Map<Long, String> byId = new TreeMap<>();
        Fixtures.read(folder.resolve(file))
                .reports(GcCollection.class)
                .forEach(collection -> byId.put(collection.gcId(), collection.scope() + " " + collection.failures()));
        return byId;
    }
}
