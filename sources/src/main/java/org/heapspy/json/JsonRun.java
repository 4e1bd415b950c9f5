package org.heapspy.json;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.compose.FilledSpaces;
import org.heapspy.compose.HeapPart;
import org.heapspy.derive.CollectionDeriver;
import org.heapspy.derive.CollectionStages;
import org.heapspy.derive.ObjectTiles;
import org.heapspy.model.Defect;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Limits;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.Vm;
import org.heapspy.model.VmProcess;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** Turns valid lines into a run, once the first lines have shown which events it has. */
final class JsonRun {
    private static final String OTHER = "Other";

    private final Sink sink;
    private final JsonSpaces spaces;
    private final FilledSpaces fills = new FilledSpaces();
    private final List<String> events;
    private final boolean declared;
    private final boolean timed;
    private final boolean hasSpaces;
    private final int described;
    private final ObjectTiles tiles = new ObjectTiles();
    private final CollectionStages stages = new CollectionStages();
    private @Nullable CollectionDeriver deriver;
    private List<JsonSpaces.Draft> lastDrafts = List.of();
    private List<Space> lastPicture = List.of();
    private boolean listsObjects;
    private boolean hasFailed;
    private long[] counts;
    private long frames;
    private long micros;
    private long withUnlistedPauses;
    private int lastEvent;
    private int process;
    private boolean pastLimit;

    /** Describes the run from its first lines, without adding them. {@code all} is true if no more lines follow. */
    JsonRun(Sink sink, JsonSpaces spaces, List<JsonLine> first, boolean all) {
        this.sink = sink;
        this.spaces = spaces;
        declared = !first.get(0).events().isEmpty();
        timed = first.stream().anyMatch(line -> line.timeMicros() >= 0 || line.elapsedMicros() >= 0);
        listsObjects = first.stream().anyMatch(JsonLine::isOfObjects);
        List<Space> opening = first.stream()
                .filter(line -> line.spaces() != null || line.objects() != null)
                .findFirst()
                .map(this::pictureOf)
                .orElse(listsObjects ? List.of() : null);
        hasSpaces = opening != null;
        events = new ArrayList<>(declared ? first.get(0).events() : eventsOf(first, all));
        counts = new long[events.size()];
        described = events.size();
        RunTraits traits = RunTraits.of(RunTraits.Origin.OTHER)
                .with(RunTraits.Feature.LISTS_OBJECTS, listsObjects || !all)
                .with(
                        RunTraits.Feature.ADDS_EVENTS,
                        !all || first.stream().map(JsonLine::event).anyMatch(name -> !events.contains(name)));
        List<SpaceLayout> layouts = (opening == null ? fill(Readings.UNKNOWN, Readings.UNKNOWN) : opening)
                .stream().map(Space::layout).toList();
        if (opening == null) {
            traits = traits.proportional("");
        } else if (layouts.stream()
                .flatMap(space -> space.streams().stream())
                .anyMatch(stream -> stream.isEnum() && stream.name().equals("Type"))) {
            traits = traits.openingWith(new RunTraits.OpeningView("Type", "Used"));
        }
        var run = new Run("jsonl", "", "", events, layouts, Map.of(), traits);
        deriver = first.stream().anyMatch(line -> line.collection() != null)
                ? null
                : new CollectionDeriver(run, this::derived);
        sink.begin(run);
    }

    void add(JsonLine line) {
        listsObjects |= line.isOfObjects();
        if (line.isBare() && !listsObjects) {
            return;
        }
        deriver = line.collection() == null ? deriver : null;
        long before = micros;
        if (line.stall() != null) {
            sink.report(line.stall());
            return;
        }
        micros = Math.max(
                micros,
                line.timeMicros() >= 0
                        ? line.timeMicros()
                        : Math.min(1L << 60, micros + Math.max(0, line.elapsedMicros())));
        if (line.collection() != null) {
            noteProcess(JsonReports.processOf(line.collection()), before);
        }
        if (line.fault() != null) {
            hasFailed = true;
            sink.report(new Defect.FailedAssertion(
                    frames, line.fault().message(), line.fault().address()));
        }
        if (line.spaces() != null || line.isOfObjects() || line.isBare()) {
            emit(
                    line,
                    line.elapsedMicros() >= 0 ? line.elapsedMicros() : micros - before,
                    line.readings(),
                    pictureOf(line));
        } else if (line.collection() != null && (!hasSpaces || frames == 0)) {
            GcCollection.MemoryUse heap =
                    JsonReports.collection(line.collection(), micros, 0).heap();
            emit(
                    line,
                    0,
                    Readings.of(Readings.UNKNOWN, Readings.Phase.BEFORE, "", "")
                            .withUse(heap.before(), heap.capacity()),
                    fill(heap.before(), heap.capacity()));
            emit(
                    line,
                    0,
                    Readings.of(Readings.UNKNOWN, Readings.Phase.AFTER, "", "").withUse(heap.after(), heap.capacity()),
                    fill(heap.after(), heap.capacity()));
        }
        if (line.collection() != null) {
            GcCollection collection = JsonReports.collection(line.collection(), micros, frames - 1);
            withUnlistedPauses += collection.unlisted().count() > 0 ? 1 : 0;
            sink.report(collection);
        }
    }

    /** A line with objects but no spaces reuses the last spaces with addresses, or gets one built for its objects. */
    private List<Space> pictureOf(JsonLine line) {
        RuntimeHeap objects = line.objects();
        List<JsonSpaces.Draft> drafts = line.spaces();
        if (drafts != null && (objects == null || !drafts.isEmpty())) {
            lastDrafts = drafts.stream()
                    .filter(draft -> draft.addresses() != null)
                    .map(JsonSpaces.Draft::withoutValues)
                    .toList();
            lastPicture = spaces.build(drafts, objects);
        } else if (objects != null) {
            lastPicture = lastDrafts.isEmpty() ? List.of(tiles.spaceFor(objects)) : spaces.build(lastDrafts, objects);
        } else {
            // The tiles' current values are unknown.
            lastPicture = lastPicture.stream()
                    .map(space -> Space.blank(space.layout()))
                    .toList();
        }
        lastPicture = objects == null ? lastPicture : ObjectTiles.filled(lastPicture, objects);
        return lastPicture;
    }

    /** Reports processes only once the run has more than one. */
    private void noteProcess(int index, long startMicros) {
        if (index > process) {
            if (process == 0) {
                sink.report(new VmProcess(0, "", 0, 0, Vm.UNKNOWN));
            }
            sink.report(new VmProcess(index, "", frames, startMicros, Vm.UNKNOWN));
            process = index;
        }
    }

    void finish() {
        Optional.ofNullable(deriver).ifPresent(CollectionDeriver::finish);
        if (listsObjects && stages.isInside() && !hasFailed) {
            sink.report(new Defect.Crash(frames - 1, events.get(lastEvent), Defect.Ending.OUTPUT_ENDS_IN_COLLECTION));
        }
        if (withUnlistedPauses > 0) {
            sink.warning(Warning.of(Warning.Kind.JSON_PAUSES_UNLISTED).counting(withUnlistedPauses));
        }
    }

    private void emit(JsonLine line, long elapsed, Readings readings, List<Space> picture) {
        int event = eventOf(line);
        String name = event == events.size() ? bringIn(line.event()) : line.event();
        if (declared && line.counts() != null) {
            counts = line.counts();
        } else {
            counts = Arrays.copyOf(counts, events.size());
            counts[event]++;
        }
        lastEvent = event;
        var frame = new Frame(
                new Safepoint(frames++, event, micros, elapsed, Math.max(0, line.compensationMicros())),
                counts,
                picture,
                event < described && events.get(event).equals(name)
                        ? readings
                        : readings.withName(name.isEmpty() ? OTHER : name));
        RuntimeHeap objects = line.objects();
        stages.next(events, frame);
        sink.frame(objects == null ? frame : frame.withObjects(objects.within(frame.layouts())));
        if (deriver != null) {
            deriver.add(frame);
        }
    }

    /**
     * The index of a line's event, or one past the last for a new event. {@code export} writes an occurrence's full
     * name, which may differ from its event's name, and then the counts identify the event.
     */
    private int eventOf(JsonLine line) {
        long[] now = line.counts();
        if (events.contains(line.event())) {
            return events.indexOf(line.event());
        } else if (declared && now != null) {
            return IntStream.range(0, Math.min(Math.min(events.size() + 1, Limits.EVENTS), now.length))
                    .filter(event -> now[event] > (event < counts.length ? counts[event] : 0))
                    .findFirst()
                    .orElse(lastEvent);
        }
        if (events.size() >= Limits.EVENTS - 1 && !pastLimit) {
            pastLimit = true;
            sink.warning(Warning.of(Warning.Kind.JSON_EVENTS_PAST_LIMIT, line.event())
                    .counting(Limits.EVENTS));
        }
        return Math.min(events.size(), Limits.EVENTS - 1);
    }

    /** Adds an event. The last available slot becomes "Other", which stands for all further events. */
    private String bringIn(String name) {
        events.add(events.size() == Limits.EVENTS - 1 ? OTHER : name);
        Optional.ofNullable(deriver).ifPresent(known -> known.learn(events));
        return events.get(events.size() - 1);
    }

    /** Without timestamps, pause lengths are unknown and not 0, so the pauses are dropped. */
    private void derived(Report report) {
        sink.report(!timed && report instanceof GcCollection collection ? collection.withoutPauses() : report);
    }

    private List<Space> fill(long used, long capacity) {
        return fills.of(List.of(new HeapPart("Heap", used, Math.max(used, capacity))), 0, FilledSpaces.PROPORTIONAL);
    }

    /** The first lines' events, plus "GC start" and "GC end" if likely, so that breakpoints can name them early. */
    private static List<String> eventsOf(List<JsonLine> first, boolean all) {
        Set<String> names = first.stream().map(JsonLine::event).collect(Collectors.toCollection(LinkedHashSet::new));
        if (all && names.size() <= Limits.EVENTS) {
            return List.copyOf(names);
        } else if (first.size() < JsonLinesReader.MOST_LINES_AHEAD
                && names.stream().noneMatch(name -> name.contains("GC"))) {
            names.addAll(List.of("GC start", "GC end"));
        } else if (names.contains("GC start")) {
            names.add("GC end");
        }
        return names.stream().limit(Limits.EVENTS - 1).toList();
    }
}
