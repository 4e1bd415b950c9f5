package org.heapspy.openj9.verbose;

import java.util.regex.Pattern;
import org.heapspy.model.Bytes;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;
import org.heapspy.openj9.GcCause;
import org.heapspy.openj9.GcEvent;
import org.heapspy.reading.FailureLines;
import org.heapspy.reading.LineFormat;
import org.heapspy.source.Sink;
import org.jspecify.annotations.Nullable;

/** Reads lines that may be OpenJ9's {@code -verbose:gc} log. */
public final class VerboseGcReader implements LineFormat {
    private static final Pattern FIRST_ENTRY =
            Pattern.compile("<(?:exclusive-start|concurrent-kickoff|allocation-taxation) id=\"2\"");

    private final Tags tags = new Tags(this::take);
    private final Timestamps stamps = new Timestamps();
    private final Sink sink;
    private final PendingFrames pending;
    private final Java5Schema java5;
    private final OpenCycles cycles;
    private MemoryReport memory = new MemoryReport();
    private Tags.@Nullable Tag report;
    private GcCause cause = GcCause.UNKNOWN;
    private long responseMicros = Readings.UNKNOWN;
    private Position position = Position.BETWEEN_PAUSES;
    private @Nullable KickOff kickOff;
    private boolean recognised;
    private boolean hasEntries;
    private String lastHeaderStamp = "";

    /**
     * A cycle's start, whose time is settled at the next pause, when any change of the clock is known. {@code micros}
     * is its time if there was no change.
     */
    private record KickOff(CollectionBuilder cycle, String stamp, long micros) {}

    private enum Position {
        BETWEEN_PAUSES,
        IN_PAUSE,
        IN_PAUSE_THAT_STARTS_CYCLE
    }

    public VerboseGcReader(Sink sink) {
        this.sink = sink;
        pending = new PendingFrames(sink);
        cycles = new OpenCycles(pending);
        java5 = new Java5Schema(pending, stamps);
    }

    @Override
    public void line(String line) {
        tags.line(line);
        if (recognised) {
            FailureLines.kindIn(line).ifPresent(pending::reportFailure);
        }
    }

    /** Each rotated file repeats the header, so only the ids of the entries after it show that the VM is a new one. */
    @Override
    public boolean isOfAnotherProcess(String line) {
        return hasEntries
                && line.contains(" id=\"2\"")
                && FIRST_ENTRY.matcher(line).find();
    }

    /** Creates the reader for the next VM, whose header this reader has already consumed. */
    public VerboseGcReader successor(Sink next) {
        var reader = new VerboseGcReader(next);
        reader.recognised = true;
        reader.pending.limitBytes = pending.limitBytes;
        reader.pending.memoryBytes = pending.memoryBytes;
        reader.stamps.header(lastHeaderStamp);
        return reader;
    }

    @Override
    public boolean isRecognised() {
        return recognised || java5.isRecognised();
    }

    @Override
    public void finish() {
        timeKickOff(Long.MAX_VALUE);
        cycles.endAll();
        pending.finish(position != Position.BETWEEN_PAUSES || report != null || java5.isWithinCollection());
        tags.loss().ifPresent(sink::warning);
    }

    private void take(Tags.Tag tag) {
        switch (tag.name()) {
            case "verbosegc" -> {
                recognised = true;
                pending.facts.put("VM", "OpenJ9 " + tag.text("version"));
            }
            case "initialized" -> {
                stamps.header(tag.text("timestamp"));
                lastHeaderStamp = tag.text("timestamp");
                pending.facts.putIfAbsent("Started", tag.text("timestamp"));
            }
            case "attribute" -> readAttribute(tag);
            case "exclusive-start" -> beginPause(tag);
            case "exclusive-end" -> endPause(tag);
            case "response-info" -> responseMicros = tag.microsOfMillis("timems");
            case "concurrent-kickoff" -> kickOff(tag.text("timestamp"));
            case "cycle-start" -> {
                position = Position.IN_PAUSE_THAT_STARTS_CYCLE;
                cycles.of(kindOf(tag.text("type")), tag.number("id"), cause);
            }
            case "af-start" -> cause = GcCause.of(GcEvent.ALLOCATION_FAILURE);
            case "sys-start" -> cause = causeOf(tag.text("reason"));
            case "allocation-taxation" -> cause = new GcCause(GcCollection.Cause.ALLOCATION, "Allocation taxation");
            case "concurrent-collection-start", "concurrent-global-final" ->
                cause = cause.equals(GcCause.UNKNOWN) ? GcCause.of(GcEvent.CONCURRENT) : cause;
            case "gc-start", "gc-end" -> {
                cycles.of(kindOf(tag.text("type")), tag.number("contextid"), cause);
                cycles.accept(tag, cause);
                recognised |= !tag.text("contextid").isEmpty();
                report = tag;
                memory = new MemoryReport();
            }
            case "mem-info" -> memory.put("heap", tag.number("free"), tag.number("total"));
            case "mem" -> memory.put(tag.text("type"), tag.number("free"), tag.number("total"));
            case "/mem-info", "/gc-start", "/gc-end" -> endReport();
            default -> {
                cycles.accept(tag, cause);
                java5.take(tag);
            }
        }
    }

    private void kickOff(String stamp) {
        timeKickOff(Long.MAX_VALUE);
        kickOff = new KickOff(cycles.kickOff(), stamp, stamps.peek(stamp));
    }

    /** Of the kick-off's times before and after a clock change, uses the later one unless that is after the pause. */
    private void timeKickOff(long pauseMicros) {
        if (kickOff != null) {
            long now = stamps.peek(kickOff.stamp);
            long later = Math.max(now, kickOff.micros);
            kickOff.cycle.addTime(later <= pauseMicros ? later : Math.min(now, kickOff.micros));
            kickOff = null;
        }
    }

    /** An excerpt may lack the starts of its pauses. */
    private long microsOf(Tags.Tag tag) {
        String stamp = tag.text("timestamp");
        return position == Position.BETWEEN_PAUSES ? stamps.micros(stamp) : stamps.withinPause(stamp);
    }

    private void beginPause(Tags.Tag start) {
        recognised |= !start.text("timestamp").isEmpty();
        timeKickOff(stamps.startPause(start));
        pending.release(Readings.UNKNOWN);
        position = Position.IN_PAUSE;
        cause = GcCause.UNKNOWN;
        responseMicros = Readings.UNKNOWN;
        cycles.pauseStarts();
    }

    private void endPause(Tags.Tag end) {
        recognised |= !end.text("timestamp").isEmpty();
        long length = end.microsOfMillis("durationms");
        timeKickOff(Long.MAX_VALUE);
        cycles.pauseEnds();
        if (pending.isEmpty() && recognised && length != Readings.UNKNOWN) {
            addPauseWithoutFigures(microsOf(end), length);
        }
        pending.release(length);
        hasEntries = true;
        if (recognised && responseMicros != Readings.UNKNOWN && length != Readings.UNKNOWN) {
            // The duration runs from the moment at which the last thread stopped.
            pending.report(Stall.ofVmSafepoint(
                    stamps.peekWithinPause(end.text("timestamp")), responseMicros, responseMicros + length));
        }
        position = Position.BETWEEN_PAUSES;
        cause = GcCause.UNKNOWN;
        responseMicros = Readings.UNKNOWN;
        cycles.pauseStarts();
    }

    private void addPauseWithoutFigures(long micros, long length) {
        boolean concurrent = position == Position.IN_PAUSE_THAT_STARTS_CYCLE && cause.equals(GcCause.UNKNOWN);
        GcEvent event = concurrent ? GcEvent.CONCURRENT : GcEvent.OTHER_PAUSE;
        CollectionBuilder collection = cycles.current();
        if (collection == null) {
            // Nothing was collected, and MAJOR is the only scope that implies neither a young nor a full collection.
            collection = new CollectionBuilder(Readings.UNKNOWN, GcCollection.Scope.MAJOR, event.title());
            cause.applyTo(collection);
            pending.end(collection);
        }
        pending.addWithoutFigures(
                event,
                micros,
                Readings.of(
                                Readings.UNKNOWN,
                                Readings.Phase.NONE,
                                concurrent ? "Concurrent cycle start" : event.title(),
                                cause.text())
                        .withPause(length),
                collection);
    }

    /** Old logs give no reason. */
    private static GcCause causeOf(String reason) {
        return switch (reason) {
            case "", "explicit" -> GcCause.of(GcEvent.SYSTEM_GC);
            case "explicit not aggressive" -> new GcCause(GcCollection.Cause.EXPLICIT, "Explicit, not aggressive");
            case "native out of memory" -> new GcCause(GcCollection.Cause.OTHER, "Native out of memory");
            case "rasdump" -> new GcCause(GcCollection.Cause.TOOL, "Dump agent");
            case "vm idle" -> new GcCause(GcCollection.Cause.OTHER, "VM idle");
            case "complete concurrent cycle" -> new GcCause(GcCollection.Cause.OTHER, "Complete concurrent cycle");
            case "unknown" -> GcCause.UNKNOWN;
            default -> new GcCause(GcCollection.Cause.OTHER, reason);
        };
    }

    private void readAttribute(Tags.Tag attribute) {
        switch (attribute.text("name")) {
            case "gcPolicy" ->
                pending.facts.put("Collector", attribute.text("value").replace("-Xgcpolicy:", ""));
            case "maxHeapSize" -> pending.limitBytes = attribute.number("value");
            case "physicalMemory" -> pending.memoryBytes = Math.max(0, attribute.number("value"));
            case "regionSize" -> pending.facts.put("Region size", Bytes.text(attribute.number("value")));
            default -> {}
        }
    }

    private void endReport() {
        if (report != null && recognised) {
            Readings.Phase phase = report.name().equals("gc-start") ? Readings.Phase.BEFORE : Readings.Phase.AFTER;
            GcEvent event = kindOf(report.text("type"));
            pending.add(
                    event,
                    microsOf(report),
                    Readings.of(report.number("contextid"), phase, "", cause.text())
                            .withPause(report.microsOfMillis("durationms")),
                    memory,
                    cycles.of(event, report.number("contextid"), cause));
        }
        report = null;
    }

    private static GcEvent kindOf(String type) {
        if (type.startsWith("scavenge")) {
            return GcEvent.SCAVENGE;
        } else if (type.startsWith("partial")) {
            return GcEvent.PARTIAL;
        }
        return type.contains("mark") ? GcEvent.MARK_INCREMENT : GcEvent.GLOBAL;
    }
}
