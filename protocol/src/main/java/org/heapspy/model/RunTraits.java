package org.heapspy.model;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The properties of a run that code may test. The run's facts, in contrast, are only for display.
 *
 * @param openingView the streams to show first, or null for each space's first
 * @param flagsForMore the VM options with which there would be more to see, or empty
 * @param startEpochMillis the clock time at which the safepoints' time is 0, or {@link Readings#UNKNOWN}
 */
public record RunTraits(
        Origin origin,
        TileMeaning tiles,
        @Nullable OpeningView openingView,
        String flagsForMore,
        Templates templates,
        long startEpochMillis,
        Vm vm,
        Set<Feature> features) {
    // The order of each enum is the recording format's.

    /** The kind of runtime whose heap is shown. A recording keeps the origin of its source. */
    public enum Origin {
        GCSPY,
        SIMULATOR,
        HOTSPOT,
        OPENJ9,
        JIKES_RVM,
        /** A profiler's snapshot, which holds one moment only. */
        SNAPSHOT,
        /** A program that prints its heap, or a server whose stream colours have no meaning. */
        OTHER;

        /** Whether the program's author defines the spaces and events, so that heapspy knows nothing about them. */
        public boolean describesItself() {
            return this == GCSPY || this == OTHER;
        }
    }

    public enum TileMeaning {
        /** A tile is a range of addresses. */
        MAP,
        /** Only totals are known, so the tiles show how much is used and not where. */
        PROPORTIONAL
    }

    /** Whether the texts of a trace's entries could be found. */
    public enum Templates {
        NOT_NEEDED,
        FOUND,
        MISSING
    }

    public enum Feature {
        /** Its frames may have a runtime's or a simulation's own list of its objects. */
        LISTS_OBJECTS,
        /** A safepoint may {@linkplain Run#withEventOf introduce an event}. */
        ADDS_EVENTS
    }

    /** The names of the streams for colour and for fill level. */
    public record OpeningView(String stream, String fill) {}

    public static RunTraits of(Origin origin) {
        return new RunTraits(
                origin, TileMeaning.MAP, null, "", Templates.NOT_NEEDED, Readings.UNKNOWN, Vm.UNKNOWN, Set.of());
    }

    public RunTraits proportional(String flags) {
        return new RunTraits(
                origin, TileMeaning.PROPORTIONAL, openingView, flags, templates, startEpochMillis, vm, features);
    }

    public RunTraits openingWith(OpeningView view) {
        return new RunTraits(origin, tiles, view, flagsForMore, templates, startEpochMillis, vm, features);
    }

    public RunTraits withTemplates(Templates found) {
        return new RunTraits(origin, tiles, openingView, flagsForMore, found, startEpochMillis, vm, features);
    }

    public RunTraits startedAt(long epochMillis) {
        return new RunTraits(origin, tiles, openingView, flagsForMore, templates, epochMillis, vm, features);
    }

    public RunTraits on(Vm known) {
        return new RunTraits(origin, tiles, openingView, flagsForMore, templates, startEpochMillis, known, features);
    }

    public RunTraits with(Feature feature, boolean has) {
        Set<Feature> more = Stream.concat(features.stream(), Stream.of(feature).filter(each -> has))
                .collect(Collectors.toUnmodifiableSet());
        return new RunTraits(origin, tiles, openingView, flagsForMore, templates, startEpochMillis, vm, more);
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }
}
