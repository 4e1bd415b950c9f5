package org.heapspy.hotspot.jfr;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedObject;
import org.heapspy.compose.ClassNames;
import org.heapspy.model.OldObjects;
import org.heapspy.model.OldObjects.Link;
import org.heapspy.model.OldObjects.Root;
import org.heapspy.model.OldObjects.Sample;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code jdk.OldObjectSample}. The JVM writes all its samples again at each dump, under one time, so only one such
 * round is kept: the last with paths to the roots, or else the last.
 */
final class JfrOldObjects {
    private static final int MOST_SAMPLES = 4096;
    private static final int DEPTH = 32;

    /** The JVM gives 100 links at each end of a path. A damaged file may have a cycle. */
    private static final int MOST_LINKS = 256;

    /** The only kind of description that is read. The others contain thread names and other text from the program. */
    private static final String CLASS_DESCRIPTION = "Class Name: ";

    private final Round latest = new Round();
    private final Round latestWithPaths = new Round();

    /** The samples of one dump. Their times are nanoseconds since 1970 until the report makes them relative. */
    private static final class Round {
        long nanos = Long.MIN_VALUE;
        List<Sample> samples = new ArrayList<>();
    }

    void add(RecordedEvent event, long nanos) {
        RecordedObject object = event.getValue("object");
        if (object == null || nanos < latest.nanos) {
            return;
        } else if (nanos > latest.nanos) {
            latest.nanos = nanos;
            latest.samples = new ArrayList<>();
        }
        if (latest.samples.size() < MOST_SAMPLES) {
            Root root = rootOf(event.getValue("root"));
            latest.samples.add(new Sample(
                    classOf(object),
                    JfrEvents.nanosOf(event.getInstant("allocationTime")),
                    JfrAllocations.stackOf(event, DEPTH),
                    pathOf(object),
                    root));
            if (root != Root.NONE) {
                latestWithPaths.nanos = nanos;
                latestWithPaths.samples = latest.samples;
            }
        }
    }

    boolean isEmpty() {
        return latest.samples.isEmpty();
    }

    OldObjects report(long firstNanos, Collection<JfrEvents.Cycle> cycles, List<JfrEvent> heapEvents) {
        Round round = latestWithPaths.samples.isEmpty() ? latest : latestWithPaths;
        // Samples may be older than the first event, if the recording has dropped its oldest chunks.
        long start = round.samples.stream().mapToLong(Sample::allocatedMicros).reduce(firstNanos, Math::min);
        long end = Math.max(start, round.nanos);
        List<Long> floors = new ArrayList<>(Collections.nCopies(OldObjects.QUARTERS, Readings.UNKNOWN));
        Map<Long, Long> least = new TreeMap<>();
        for (JfrEvent event : heapEvents) {
            if (event instanceof JfrEvent.Summary use && use.after() && use.nanos() >= start && use.nanos() < end) {
                least.merge((use.nanos() - start) / ((end - start) / OldObjects.QUARTERS + 1), use.used(), Math::min);
            }
        }
        least.forEach((quarter, bytes) -> floors.set(Math.floorMod(quarter, OldObjects.QUARTERS), bytes));
        return new OldObjects(
                0,
                (end - start) / 1000,
                cycles.stream()
                        .filter(cycle -> cycle.collectsOld() && cycle.endNanos() <= end)
                        .mapToLong(cycle -> (cycle.startNanos() - start) / 1000)
                        .reduce(Readings.UNKNOWN, Math::max),
                List.copyOf(floors),
                round.samples.stream()
                        .map(sample -> new Sample(
                                sample.className(),
                                (sample.allocatedMicros() - start) / 1000,
                                sample.stack(),
                                sample.path(),
                                sample.root()))
                        .toList());
    }

    private static List<Link> pathOf(RecordedObject sampled) {
        List<Link> path = new ArrayList<>();
        RecordedObject reference = sampled.getValue("referrer");
        for (int links = 0; links < MOST_LINKS && reference != null; links++) {
            RecordedObject owner = reference.getValue("object");
            if (owner == null) {
                break;
            }
            Link link = linkOf(owner, reference.getValue("field"));
            if (path.isEmpty() || !link.equals(path.get(path.size() - 1))) {
                path.add(link);
            }
            reference = owner.getValue("referrer");
        }
        return List.copyOf(path);
    }

    private static Link linkOf(RecordedObject owner, @Nullable RecordedObject field) {
        String type = classOf(owner);
        if (field == null) {
            return new Link(type, "", false);
        }
        String description = requireNonNullElse(owner.getString("description"), "");
        boolean isStatic = type.equals("java.lang.Class")
                && Modifier.isStatic(field.getInt("modifiers"))
                && description.startsWith(CLASS_DESCRIPTION);
        return new Link(
                isStatic ? ClassNames.source(description.substring(CLASS_DESCRIPTION.length())) : type,
                requireNonNullElse(field.getString("name"), ""),
                isStatic);
    }

    private static Root rootOf(@Nullable RecordedObject root) {
        if (root == null) {
            return Root.NONE;
        }
        return "Stack Variable".equals(root.getString("type")) ? Root.LOCAL_VARIABLE : Root.OTHER;
    }

    private static String classOf(RecordedObject object) {
        RecordedClass type = object.getClass("type");
        return type == null ? "" : ClassNames.source(type.getName());
    }
}
