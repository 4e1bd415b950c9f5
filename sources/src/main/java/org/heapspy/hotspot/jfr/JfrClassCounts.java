package org.heapspy.hotspot.jfr;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import org.heapspy.compose.ClassNames;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;

/** A flight recording's figures per class: its counts if it has any, and otherwise estimates from its allocation samples. */
final class JfrClassCounts {
    private final Map<Long, Map<Long, Report.ClassRow>> counts = new TreeMap<>();
    private final Map<String, Long> weights = new HashMap<>();
    private final Map<Long, Sample> firstOfThread = new HashMap<>();

    private final Set<Long> startedThreads = new HashSet<>();

    final JfrAllocations allocations = new JfrAllocations();

    private record Sample(long nanos, JfrAllocations.Site site, long weight) {}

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
        Optional.ofNullable(event.getThread("thread")).ifPresent(thread -> startedThreads.add(thread.getId()));
    }

    /**
     * The first sample of a thread that is older than the recording is left out, since it carries all that the thread
     * allocated before. A virtual thread's samples carry what its carrier allocated, so they all count.
     */
    void sampled(RecordedEvent event, long nanos) {
        RecordedClass type = event.getClass("objectClass");
        if (type != null) {
            var sample = new Sample(nanos, JfrAllocations.siteOf(event), event.getLong("weight"));
            RecordedThread by = event.getThread();
            if (by != null && by.hasField("virtual") && by.getBoolean("virtual")) {
                count(sample);
                return;
            }
            long thread = by == null ? -1 : by.getId();
            Sample first = firstOfThread.putIfAbsent(thread, sample);
            if (first != null) {
                Sample later = first.nanos() <= nanos ? sample : first;
                firstOfThread.put(thread, first.nanos() <= nanos ? first : sample);
                count(later);
            }
        }
    }

    List<Report.Classes> reports() {
        startedThreads.stream()
                .map(firstOfThread::remove)
                .filter(Objects::nonNull)
                .forEach(this::count);
        if (counts.isEmpty() && !weights.isEmpty()) {
            return List.of(new Report.Classes(
                    "Allocated in the whole recording",
                    "Estimates from allocation samples, dead objects included. With few samples they can be far off.",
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

    private void count(Sample sample) {
        weights.merge(sample.site().className(), sample.weight(), Long::sum);
        allocations.sampled(sample.site(), sample.weight());
    }
}
