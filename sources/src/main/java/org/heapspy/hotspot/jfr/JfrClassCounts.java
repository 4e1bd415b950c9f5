package org.heapspy.hotspot.jfr;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import org.heapspy.compose.AllocationSites;
import org.heapspy.compose.ClassNames;
import org.heapspy.model.Bytes;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;

/** A flight recording's figures per class: its counts if it has any, and otherwise estimates from its allocation samples. */
final class JfrClassCounts {
    private final Map<Long, Map<Long, Report.ClassRow>> counts = new TreeMap<>();
    private final Map<String, Long> weights = new HashMap<>();
    final JfrAllocations allocations = new JfrAllocations();
    private final AllocationSamples samples = new AllocationSamples(this::count);

    void counted(RecordedEvent event) {
        RecordedClass type = event.getClass("objectClass");
        if (type != null) {
            counts.computeIfAbsent(event.getLong("gcId"), id -> new HashMap<>())
                    .put(
                            type.getId(),
                            new Report.ClassRow(
                                    ClassNames.source(type.getName()),
                                    event.getLong("count"),
                                    event.getLong("totalSize"),
                                    Readings.UNKNOWN));
        }
    }

    void threadStarted(RecordedEvent event) {
        samples.threadStarted(AllocationSamples.Allocator.of(event.getThread("thread")));
    }

    void threadTotal(RecordedEvent event, long nanos) {
        samples.total(AllocationSamples.Allocator.of(event.getThread("thread")), nanos, event.getLong("allocated"));
    }

    void sampled(RecordedEvent event, long nanos) {
        if (event.getClass("objectClass") != null) {
            samples.sampled(
                    AllocationSamples.Allocator.of(event.getThread()),
                    nanos,
                    JfrAllocations.siteOf(event),
                    event.getLong("weight"));
        }
    }

    /** Call once, after the last event and before reporting the allocations. */
    List<Report.Classes> reports() {
        long doubtful = samples.finish();
        if (counts.isEmpty() && !weights.isEmpty()) {
            return List.of(new Report.Classes(
                    "Allocated in the whole recording",
                    "Estimates from allocation samples, dead objects included. With few samples they can be far off."
                            + (doubtful == 0
                                    ? ""
                                    : " Samples of " + Bytes.text(doubtful)
                                            + " are left out, since they may hold allocations from before the recording."),
                    true,
                    weights.entrySet().stream()
                            .map(entry -> new Report.ClassRow(
                                    entry.getKey(), Readings.UNKNOWN, entry.getValue(), Readings.UNKNOWN))
                            .toList()));
        }
        return counts.entrySet().stream()
                .map(entry -> new Report.Classes(
                        "After GC(" + entry.getKey() + ")",
                        "Exact counts of live objects, for the larger classes only.",
                        true,
                        List.copyOf(entry.getValue().values())))
                .toList();
    }

    private void count(AllocationSites.Site site, long bytes) {
        weights.merge(site.className(), bytes, Long::sum);
        allocations.sampled(site, bytes);
    }
}
