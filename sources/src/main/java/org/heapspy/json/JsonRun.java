package org.heapspy.json;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.compose.FilledSpaces;
import org.heapspy.compose.HeapPart;
import org.heapspy.derive.CollectionDeriver;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Limits;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.Vm;
import org.heapspy.model.VmProcess;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** Turns sound lines into a run, once the first of them have told its events. */
final class JsonRun {
    private static final String OTHER = "Other";

    private final Sink sink;
    private final JsonSpaces spaces;
    private final FilledSpaces fills = new FilledSpaces();
    private final List<String> events;
    private final boolean declared;
    private final boolean timed;
    private final boolean hasSpaces;
    private @Nullable CollectionDeriver deriver;
    private long[] counts;
    private long frames;
    private long micros;
    private long withUnlistedPauses;
    private int lastEvent;
    private int process;
    private boolean pastLimit;

    /** {@code all} is whether no line follows these. It does not pass them on. */
    JsonRun(Sink sink, JsonSpaces spaces, List<JsonLine> first, boolean all) {
        this.sink = sink;
        this.spaces = spaces;
        declared = !first.get(0).events().isEmpty();
        timed = first.stream().anyMatch(line -> line.timeMicros() >= 0 || line.elapsedMicros() >= 0);
        List<Space> opening = first.stream()
                .map(JsonLine::spaces)
                .filter(Objects::nonNull)
                .findFirst()
                .map(spaces::build)
                .orElse(null);
        hasSpaces = opening != null;
        events = declared ? first.get(0).events() : eventsOf(first, all);
        counts = new long[events.size()];
        RunTraits traits = RunTraits.of(RunTraits.Origin.OTHER);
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
        if (line.spaces() != null) {
            emit(
                    line,
                    line.elapsedMicros() >= 0 ? line.elapsedMicros() : micros - before,
                    line.readings(),
                    spaces.build(line.spaces()));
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

    /** Only a run of several reports its processes. */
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
        if (withUnlistedPauses > 0) {
            sink.warning(Warning.of(Warning.Kind.JSON_PAUSES_UNLISTED).counting(withUnlistedPauses));
        }
    }

    private void emit(JsonLine line, long elapsed, Readings readings, List<Space> picture) {
        int event = eventOf(line);
        if (!pastLimit && !declared && events.size() == Limits.EVENTS && !events.contains(line.event())) {
            pastLimit = true;
            sink.warning(Warning.of(Warning.Kind.JSON_EVENTS_PAST_LIMIT, line.event())
                    .counting(Limits.EVENTS));
        }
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
                events.get(event).equals(line.event()) ? readings : readings.withName(line.event()));
        sink.frame(frame);
        if (deriver != null) {
            deriver.add(frame);
        }
    }

    /** {@code export} gives an occurrence its fullest name, which need not be its event's. The counts then tell. */
    private int eventOf(JsonLine line) {
        long[] now = line.counts();
        if (events.contains(line.event())) {
            return events.indexOf(line.event());
        } else if (!declared || now == null) {
            return events.size() - 1;
        }
        return IntStream.range(0, Math.min(events.size(), Math.min(now.length, counts.length)))
                .filter(event -> now[event] > counts[event])
                .findFirst()
                .orElse(lastEvent);
    }

    /** With no clock, the time from a start to an end is unknown and not 0. */
    private void derived(Report report) {
        sink.report(!timed && report instanceof GcCollection collection ? collection.withoutPauses() : report);
    }

    private List<Space> fill(long used, long capacity) {
        return fills.of(List.of(new HeapPart("Heap", used, Math.max(used, capacity))), 0, FilledSpaces.PROPORTIONAL);
    }

    /** Names that come later count as {@link #OTHER}, but for the two that nearly every collector will have. */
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
        names.remove(OTHER);
        return Stream.concat(names.stream().limit(Limits.EVENTS - 1), Stream.of(OTHER))
                .toList();
    }
}
