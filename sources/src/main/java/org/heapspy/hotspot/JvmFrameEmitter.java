package org.heapspy.hotspot;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.heapspy.compose.FrameEmitter;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.Counts;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** Emits a JVM's frames and reports. The run is described when the first picture is known, so that its spaces match. */
public final class JvmFrameEmitter {
    private static final String STALE = "As last seen: the JVM gave no picture here.";

    private static final int MOST_EARLY_REPORTS = 100_000;

    private final List<Report> earlyReports = new ArrayList<>();
    private final FrameEmitter emitter;
    private final JvmFacts jvm;
    private final HeapPictures pictures;
    private final String format;
    private final Function<Gc, List<String>> events;
    private final Function<Gc, String> flagsForMore;
    private boolean regionsLeftOut;
    private @Nullable List<Space> last;
    private @Nullable Function<Readings, Optional<List<Space>>> betterPictures;

    /** {@code flagsForMore} gives the JVM options that would log more than a proportional fill, or an empty string. */
    public JvmFrameEmitter(
            FrameEmitter emitter,
            JvmFacts jvm,
            String format,
            Function<Gc, List<String>> events,
            Function<Gc, String> flagsForMore) {
        this.emitter = emitter;
        this.jvm = jvm;
        this.format = format;
        this.events = events;
        this.flagsForMore = flagsForMore;
        pictures = new HeapPictures(jvm);
    }

    public HeapPictures pictures() {
        return pictures;
    }

    /** Does nothing if the run has been described. */
    public void begin(List<Space> picture) {
        if (emitter.hasBegun()) {
            return;
        }
        RunTraits traits = RunTraits.of(RunTraits.Origin.HOTSPOT).on(jvm.vm()).startedAt(jvm.startEpochMillis());
        if (picture.get(0).accuracy().isProportional()) {
            traits = traits.proportional(flagsForMore.apply(jvm.gc));
        }
        if (picture.get(0).streams().size() > 1) {
            traits = traits.openingWith(new RunTraits.OpeningView("Type", "Used"));
        }
        emitter.begin(format, "HotSpot", events.apply(jvm.gc), picture, jvm.facts(), traits);
        earlyReports.forEach(emitter::report);
        earlyReports.clear();
    }

    /**
     * Takes each later pause's picture from {@code better} instead of the log. If that returns empty, no frame is
     * emitted.
     */
    public void drawWith(Function<Readings, Optional<List<Space>>> better) {
        betterPictures = better;
    }

    /** If {@code picture} is null, the previous picture is reused and marked as stale. */
    public void add(long timeMicros, Readings readings, @Nullable List<Space> picture) {
        if (betterPictures != null) {
            betterPictures
                    .apply(readings)
                    .ifPresentOrElse(
                            better -> emit(timeMicros, readings, better), () -> emitter.passOver(timeMicros, readings));
            return;
        }
        List<Space> shown = withUse(picture == null ? standIn() : picture, readings);
        last = picture == null && last == null ? null : shown;
        emit(timeMicros, readings, shown);
    }

    /** Adds a picture that belongs to no line of a log. */
    public void addSample(long timeMicros, Readings readings, List<Space> picture) {
        begin(picture);
        emitter.addOccurrence(
                Gc.kindOf(readings.name(), emitter.events()), timeMicros, readings.withLimit(jvm.limitBytes), picture);
    }

    private void emit(long timeMicros, Readings readings, List<Space> picture) {
        begin(picture);
        warnOfRegionsLeftOut();
        emitter.add(
                Gc.kindOf(readings.name(), emitter.events()),
                timeMicros,
                jvm.limitBytes > 0 ? readings.withLimit(jvm.limitBytes) : readings,
                picture);
    }

    private void warnOfRegionsLeftOut() {
        if (!regionsLeftOut && jvm.regionBytes > 0 && jvm.limitBytes / jvm.regionBytes > Regions.MOST) {
            regionsLeftOut = true;
            emitter.warn(Warning.of(
                    Warning.Kind.FILE_PAST_LIMIT,
                    "The heap",
                    "has more than the " + Counts.text(Regions.MOST, "region") + " that heapspy draws."));
        }
    }

    private List<Space> standIn() {
        return last == null
                ? pictures.ofTotals(Readings.UNKNOWN, Readings.UNKNOWN)
                : last.stream().map(JvmFrameEmitter::stale).toList();
    }

    /**
     * If one space is the whole heap, its summary gets the JVM's own usage figure, since the sum of its tiles is
     * approximate.
     */
    private static List<Space> withUse(List<Space> picture, Readings readings) {
        if (picture.size() > 1 || readings.usedBytes() == Readings.UNKNOWN) {
            return picture;
        }
        long[] summary = readings.capacityBytes() == Readings.UNKNOWN
                ? new long[] {readings.usedBytes()}
                : new long[] {readings.usedBytes(), readings.capacityBytes()};
        Space heap = picture.get(0);
        return List.of(heap.withStream(0, new StreamData(heap.streams().get(0).tiles(), summary)));
    }

    private static Space stale(Space space) {
        return space.withInfo(space.accuracy().isProportional() ? "Proportional fill. " + STALE : STALE)
                .withAccuracy(space.accuracy().stale());
    }

    /** Adds the latest frame to a collection. */
    public void addLastFrameTo(CollectionBuilder collection) {
        emitter.addLastFrameTo(collection);
    }

    /** Reports are held back until the first picture, since the run cannot be described before that. */
    public void report(Report report) {
        if (emitter.hasBegun()) {
            emitter.report(report);
            return;
        }
        earlyReports.add(report);
        if (earlyReports.size() >= MOST_EARLY_REPORTS) {
            begin(pictures.expected(false));
        }
    }

    public void reportFailure(AllocationFailure.Kind kind, long micros) {
        report(new AllocationFailure(kind, micros, lastSafepoint(), 0));
    }

    /** Reports a collection. If it has no frame of its own, it refers to the latest frame. */
    public void reportEnded(CollectionBuilder collection) {
        if (!collection.hasFrames()) {
            collection.addFrame(lastSafepoint(), collection.endMicros(), Readings.NONE);
        }
        if (collection.endEpochMillis == Readings.UNKNOWN && jvm.started != null) {
            collection.endEpochMillis = jvm.started.toEpochMilli() + collection.endMicros() / 1000;
        }
        report(collection.build());
    }

    /** The index of the latest frame, or 0 before the first. */
    public long lastSafepoint() {
        return emitter.lastSafepoint();
    }
}
