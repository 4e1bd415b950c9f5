package org.heapspy.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.heapspy.model.Frame;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.source.Sink;
import org.heapspy.source.SourceException;

/** A simulation that shows one thing. Where there are two, the second runs beside the first and has the cure. */
public enum Lesson {
    MARK_SWEEP(
            "Mark-sweep",
            "Grey spreads from the roots, and then the sweep leaves holes.",
            SimEvent.STEP,
            24,
            "mark-sweep,heap=16k",
            ""),
    MARK_COMPACT(
            "Mark-compact",
            "After three passes, the survivors slide together in order.",
            SimEvent.STEP,
            55,
            "mark-compact,heap=16k",
            ""),
    SEMISPACE(
            "Semispace",
            "The grey copies are the queue, and the scan chases its end.",
            SimEvent.STEP,
            14,
            "semispace,heap=16k",
            ""),
    REFCOUNT(
            "Reference counting",
            "Each object goes with its last reference, so garbage never builds up.",
            SimEvent.ALLOCATION,
            150,
            "refcount,heap=16k",
            ""),
    GENERATIONAL(
            "Generational",
            "Few survive the nursery, and they age until they are promoted.",
            SimEvent.GC_START,
            24,
            "generational,heap=32k",
            ""),
    INCREMENTAL(
            "Incremental",
            "Marking takes turns with the program, and new objects are born black.",
            SimEvent.MARK,
            1,
            "incremental,heap=16k",
            ""),
    IMMIX(
            "Immix",
            "The program fills the gaps between lines, and sparse blocks are emptied.",
            SimEvent.MARK,
            2,
            "immix,heap=32k",
            ""),
    FRAGMENTATION(
            "Fragmentation",
            "Most of the heap is free, but in holes too small to use. Compaction joins them.",
            SimEvent.OUT_OF_MEMORY,
            1,
            "mark-sweep,workload=fragment,heap=16k",
            "mark-compact,workload=fragment,heap=16k"),
    LEAKED_CYCLES(
            "Leaked cycles",
            "Dead rings keep their own counts up, until a trace finds them.",
            SimEvent.ALLOCATION,
            220,
            "refcount,workload=cycles,heap=16k",
            "refcount,workload=cycles,heap=16k,cycles=on"),
    NEPOTISM(
            "Nepotism",
            "One dead node in Mature gets all its successors promoted.",
            SimEvent.GC_START,
            8,
            "generational,workload=queue,heap=256k,tenure=1",
            "generational,workload=queue,heap=256k,tenure=2"),
    PREMATURE_PROMOTION(
            "Premature promotion",
            "Objects promoted too soon die in Mature, and cost full collections.",
            SimEvent.GC_START,
            14,
            "generational,workload=midlife,heap=256k,tenure=1",
            "generational,workload=midlife,heap=256k,tenure=3"),
    FLOATING_GARBAGE(
            "Floating garbage",
            "What dies during marking stays black. Stopping the world leaves none.",
            SimEvent.MARK,
            1,
            "incremental,heap=256k",
            "mark-sweep,heap=256k"),
    LOST_OBJECT(
            "The lost object",
            "With no barrier, a moved reference hides a live object from the trace.",
            SimEvent.LOST_OBJECT,
            1,
            "incremental,heap=16k,seed=2,barrier=off",
            "incremental,heap=16k,seed=2,barrier=on"),
    LEAK(
            "A leak",
            "More is live after each collection, and no collector can help.",
            SimEvent.GC_START,
            6,
            "mark-compact,workload=leak,heap=256k",
            "mark-compact,heap=256k");

    private final String title;
    private final String watch;
    private final SimEvent previewEvent;
    private final int previewCount;
    private final String subject;
    private final String cure;

    Lesson(String title, String watch, SimEvent previewEvent, int previewCount, String subject, String cure) {
        this.title = title;
        this.watch = watch;
        this.previewEvent = previewEvent;
        this.previewCount = previewCount;
        this.subject = subject;
        this.cure = cure;
    }

    /** The message of a refusal gives the valid names. */
    public static Lesson named(String name) {
        return OptionText.choice(values(), "lesson", name);
    }

    public String title() {
        return title;
    }

    /** A line on what to watch. */
    public String watch() {
        return watch;
    }

    /** One or two, as they are typed. */
    public List<String> sources() {
        return Stream.of(subject, cure)
                .filter(text -> !text.isEmpty())
                .map(text -> SimSettings.PREFIX + text)
                .toList();
    }

    /** Runs the first simulation up to the safepoint that tells the most, on the calling thread. */
    public Optional<Frame> previewFrame() throws SourceException {
        List<Frame> found = new ArrayList<>();
        try (var source = new SimSource(SimSettings.parse(sources().get(0)), false)) {
            source.run(new Sink() {

                private int seen;

                @Override
                public void frame(Frame frame) {
                    if (source.eventOf(frame) == previewEvent && ++seen == previewCount) {
                        found.add(frame);
                        source.close();
                    }
                }
            });
        }
        return found.stream().findFirst();
    }
}
