package org.heapspy.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a source says about itself before its first frame.
 *
 * @param format the kind of source, as {@code info --json} names it
 * @param name the server's name for itself, or empty
 * @param spaces as they are at the start; each frame has the layouts in force for it
 * @param facts labelled texts for the user, in display order
 */
public record Run(
        String format,
        String name,
        String generalInfo,
        List<String> events,
        List<SpaceLayout> spaces,
        Map<String, String> facts,
        RunTraits traits) {
    /** The value of a fact that a file does not hold. */
    public static final String NOT_STORED = "not stored";

    /** The label of the fact that is a command line. */
    public static final String PROGRAM = "Program";

    public Run {
        generalInfo = Secrets.maskText(generalInfo);
        events = List.copyOf(events);
        spaces = List.copyOf(spaces);
        Map<String, String> masked = new LinkedHashMap<>(facts);
        masked.replaceAll(Secrets::maskFact);
        facts = Collections.unmodifiableMap(masked);
    }

    /** The run of a GCspy server. */
    public Run(
            String format,
            String name,
            String generalInfo,
            List<String> events,
            List<SpaceLayout> spaces,
            Map<String, String> facts) {
        this(format, name, generalInfo, events, spaces, facts, RunTraits.of(RunTraits.Origin.GCSPY));
    }

    /** The fullest name of what happened at a frame. */
    public String nameOf(Frame frame) {
        return frame.readings().name().isEmpty()
                ? events.get(frame.safepoint().event())
                : frame.readings().name();
    }

    /** Adds the safepoint's event if it is new. A source may introduce an event mid-run, named by the readings. */
    public Run withEventOf(Safepoint safepoint, Readings readings) {
        if (safepoint.event() < events.size()) {
            return this;
        }
        List<String> more = new ArrayList<>(events);
        // The safepoints that introduced the events in between may have been lost.
        more.addAll(Collections.nCopies(safepoint.event() - events.size(), ""));
        more.add(readings.name());
        return withEvents(more);
    }

    public Run withEvents(List<String> newEvents) {
        return new Run(format, name, generalInfo, newEvents, spaces, facts, traits);
    }

    public Run withSpaces(List<SpaceLayout> newSpaces) {
        return new Run(format, name, generalInfo, events, newSpaces, facts, traits);
    }

    public Run withFact(String label, String value) {
        Map<String, String> more = new LinkedHashMap<>(facts);
        more.put(label, value);
        return new Run(format, name, generalInfo, events, spaces, more, traits);
    }
}
