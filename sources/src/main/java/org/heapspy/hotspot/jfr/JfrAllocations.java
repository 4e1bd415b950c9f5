package org.heapspy.hotspot.jfr;

import static org.heapspy.compose.AllocationSites.OTHERS;
import static org.heapspy.compose.AllocationSites.add;
import static org.heapspy.compose.AllocationSites.largest;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedStackTrace;
import org.heapspy.compose.AllocationSites;
import org.heapspy.compose.AllocationSites.Site;
import org.heapspy.compose.ClassNames;
import org.heapspy.hotspot.Gc;
import org.heapspy.model.Report;
import org.jspecify.annotations.Nullable;

/** The stacks that allocate most, and those of objects that G1 counts as humongous. */
final class JfrAllocations {
    /** Half of G1's smallest region. */
    private static final long LEAST_HUMONGOUS = 512 << 10;

    /** The region size is known only at the end, so large objects are grouped by the power of two below their size. */
    private record Large(Site site, long magnitude) {}

    /** Caches frame names, since a chunk's events share stacks and naming frames is slower than reading an event. */
    private static final Map<@Nullable RecordedStackTrace, List<String>> STACKS =
            Collections.synchronizedMap(new WeakHashMap<>());

    private final Map<Site, Long> sampled = new HashMap<>();
    private final Map<Site, Long> buffers = new HashMap<>();
    private final Map<Large, Long> outsideBuffers = new HashMap<>();
    private final Map<Large, Long> causingCollections = new HashMap<>();
    long regionBytes;

    static Site siteOf(RecordedEvent event) {
        RecordedClass type = event.hasField("objectClass") ? event.getClass("objectClass") : null;
        return new Site(
                type == null ? "" : ClassNames.source(type.getName()),
                STACKS.computeIfAbsent(event.getStackTrace(), stack -> stackOf(event, AllocationSites.DEPTH)));
    }

    static List<String> stackOf(RecordedEvent event, int depth) {
        RecordedStackTrace stack = event.getStackTrace();
        return stack == null
                ? List.of()
                : stack.getFrames().stream()
                        .limit(depth)
                        .map(JfrAllocations::nameOf)
                        // Intern the names, since thousands of stacks are kept and they share most of their frames.
                        .map(String::intern)
                        .toList();
    }

    void sampled(Site site, long weight) {
        add(sampled, site, OTHERS, weight);
    }

    void inNewBuffer(RecordedEvent event) {
        add(buffers, siteOf(event), OTHERS, event.getLong("tlabSize"));
    }

    void outsideBuffer(RecordedEvent event) {
        add(buffers, siteOf(event), OTHERS, event.getLong("allocationSize"));
        addLarge(outsideBuffers, event, event.getLong("allocationSize"));
    }

    void causingCollection(RecordedEvent event) {
        addLarge(causingCollections, event, event.getLong("size"));
    }

    Optional<Report> report(Gc gc) {
        Map<Site, Long> humongous = new HashMap<>();
        (outsideBuffers.isEmpty() ? causingCollections : outsideBuffers).forEach((large, bytes) -> {
            if (gc == Gc.G1 && large.magnitude() >= regionBytes / 2) {
                humongous.merge(large.site(), bytes, Long::sum);
            }
        });
        List<Report.AllocationSite> sites = Stream.concat(
                        largest(humongous, true), largest(sampled.isEmpty() ? buffers : sampled, false))
                .toList();
        return sites.isEmpty() ? Optional.empty() : Optional.of(new Report.Allocations(sites));
    }

    private static void addLarge(Map<Large, Long> to, RecordedEvent event, long bytes) {
        if (bytes > LEAST_HUMONGOUS) {
            long magnitude = Long.highestOneBit(bytes - 1);
            add(to, new Large(siteOf(event), magnitude), new Large(OTHERS, magnitude), bytes);
        }
    }

    private static String nameOf(RecordedFrame frame) {
        return frame.getMethod().getType().getName() + "." + frame.getMethod().getName()
                + (frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : "");
    }
}
