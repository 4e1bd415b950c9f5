package org.heapspy.hotspot;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.heapspy.compose.FrameEmitter;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.jspecify.annotations.Nullable;

/** Tells a sink of a JVM's heap, starting with a description that fits the first picture. */
public final class JvmFrameEmitter {
    private static final String STALE = "As last seen: the JVM gave no picture here.";

    private final FrameEmitter emitter;
    private final JvmFacts jvm;
    private final HeapPictures pictures;
    private final String format;
    private final Function<Gc, List<String>> events;
    private final Function<Gc, String> flagsForMore;
    private @Nullable List<Space> last;

    /** {@code flagsForMore} gives the JVM options that would turn a proportional fill into more, or nothing. */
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
        Map<String, String> facts = jvm.facts();
        if (HeapPictures.isProportional(picture)) {
            facts.put(Run.FILL, "only totals are known, so the tiles show how much is used, and not where");
            Optional.of(flagsForMore.apply(jvm.gc))
                    .filter(flags -> !flags.isEmpty())
                    .ifPresent(flags -> facts.put(Run.FLAGS_FOR_MORE, flags));
        }
        if (picture.get(0).streams().size() > 1) {
            facts.put(Run.OPENING_VIEW, "Type, filled by Used");
        }
        emitter.begin(format, "HotSpot", events.apply(jvm.gc), picture, facts, RunTraits.of(RunTraits.Origin.HOTSPOT));
    }

    /** With no picture, the last one stands in, and says so. */
    public void add(long timeMicros, Readings readings, @Nullable List<Space> picture) {
        List<Space> shown = withUse(picture == null ? standIn() : picture, readings);
        last = picture == null && last == null ? null : shown;
        begin(shown);
        emitter.add(
                Gc.kindOf(readings.name(), emitter.events()),
                timeMicros,
                jvm.limitBytes > 0 ? readings.withLimit(jvm.limitBytes) : readings,
                shown);
    }

    private List<Space> standIn() {
        return last == null
                ? pictures.ofTotals(Readings.UNKNOWN, Readings.UNKNOWN)
                : last.stream().map(JvmFrameEmitter::stale).toList();
    }

    /** A space that is the whole heap has the JVM's own figure for its use, which its tiles may only come near. */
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
        return space.withInfo(HeapPictures.isProportional(List.of(space)) ? "Proportional fill. " + STALE : STALE);
    }

    /** Tells a collection of the frame that has just been added. */
    public void addLastFrameTo(CollectionBuilder collection) {
        emitter.addLastFrameTo(collection);
    }

    /** The run must have begun. */
    public void report(Report report) {
        emitter.report(report);
    }
}
