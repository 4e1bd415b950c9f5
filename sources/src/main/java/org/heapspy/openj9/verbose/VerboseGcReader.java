package org.heapspy.openj9.verbose;

import org.heapspy.model.Bytes;
import org.heapspy.model.Readings;
import org.heapspy.openj9.GcEvent;
import org.heapspy.reading.LineFormat;
import org.heapspy.source.Sink;
import org.jspecify.annotations.Nullable;

/** Reads lines that may be OpenJ9's {@code -verbose:gc} log. */
public final class VerboseGcReader implements LineFormat {
    private final Tags tags = new Tags(this::take);
    private final Timestamps stamps = new Timestamps();
    private final PendingFrames pending;
    private final Java5Schema java5;
    private MemoryReport gauges = new MemoryReport();
    private Tags.@Nullable Tag report;
    private String cause = "";
    private boolean withinSafepoint;
    private boolean startsCycle;
    private boolean recognised;

    public VerboseGcReader(Sink sink) {
        pending = new PendingFrames(sink);
        java5 = new Java5Schema(pending, stamps);
    }

    @Override
    public void line(String line) {
        tags.line(line);
    }

    @Override
    public boolean isRecognised() {
        return recognised || java5.isRecognised();
    }

    @Override
    public void finish() {
        pending.finish(withinSafepoint || report != null || java5.isWithinCollection());
    }

    private void take(Tags.Tag tag) {
        switch (tag.name()) {
            case "verbosegc" -> {
                recognised = true;
                pending.facts.put("VM", "OpenJ9 " + tag.text("version"));
            }
            case "initialized" -> {
                stamps.header(tag.text("timestamp"));
                pending.facts.putIfAbsent("Started", tag.text("timestamp"));
            }
            case "attribute" -> learn(tag);
            case "exclusive-start" -> beginPause(tag);
            case "exclusive-end" -> endPause(tag);
            case "cycle-start" -> startsCycle = true;
            case "af-start" -> cause = GcEvent.ALLOCATION_FAILURE.title();
            case "sys-start" -> cause = causeOf(tag.text("reason"));
            case "allocation-taxation" -> cause = "Allocation taxation";
            case "concurrent-collection-start", "concurrent-global-final" ->
                cause = cause.isEmpty() ? GcEvent.CONCURRENT.title() : cause;
            case "gc-start", "gc-end" -> {
                recognised |= !tag.text("contextid").isEmpty();
                report = tag;
                gauges = new MemoryReport();
            }
            case "mem-info" -> gauges.put("heap", tag.number("free"), tag.number("total"));
            case "mem" -> gauges.put(tag.text("type"), tag.number("free"), tag.number("total"));
            case "/mem-info", "/gc-start", "/gc-end" -> endReport();
            default -> java5.take(tag);
        }
    }

    private void beginPause(Tags.Tag start) {
        recognised |= !start.text("timestamp").isEmpty();
        stamps.micros(start.text("timestamp"));
        pending.release(Readings.UNKNOWN);
        withinSafepoint = true;
        startsCycle = false;
        cause = "";
    }

    private void endPause(Tags.Tag end) {
        recognised |= !end.text("timestamp").isEmpty();
        long length = end.microsOfMillis("durationms");
        if (!pending.isEmpty()) {
            pending.release(length);
        } else if (recognised && length != Readings.UNKNOWN) {
            boolean concurrent = startsCycle && cause.isEmpty();
            GcEvent event = concurrent ? GcEvent.CONCURRENT : GcEvent.OTHER_PAUSE;
            pending.addBare(
                    event,
                    stamps.micros(end.text("timestamp")),
                    Readings.of(
                                    Readings.UNKNOWN,
                                    Readings.Phase.NONE,
                                    concurrent ? "Concurrent cycle start" : event.title(),
                                    cause)
                            .withPause(length));
        }
        withinSafepoint = false;
        startsCycle = false;
        cause = "";
    }

    /** Old logs give no reason. */
    private static String causeOf(String reason) {
        return switch (reason) {
            case "", "explicit" -> GcEvent.SYSTEM_GC.title();
            case "explicit not aggressive" -> "Explicit, not aggressive";
            case "native out of memory" -> "Native out of memory";
            case "rasdump" -> "Dump agent";
            case "vm idle" -> "VM idle";
            case "complete concurrent cycle" -> "Complete concurrent cycle";
            case "unknown" -> "";
            default -> reason;
        };
    }

    private void learn(Tags.Tag attribute) {
        switch (attribute.text("name")) {
            case "gcPolicy" ->
                pending.facts.put("Collector", attribute.text("value").replace("-Xgcpolicy:", ""));
            case "maxHeapSize" -> pending.limitBytes = attribute.number("value");
            case "regionSize" -> pending.facts.put("Region size", Bytes.text(attribute.number("value")));
            default -> {}
        }
    }

    private void endReport() {
        if (report != null && recognised) {
            Readings.Phase phase = report.name().equals("gc-start") ? Readings.Phase.BEFORE : Readings.Phase.AFTER;
            pending.add(
                    kindOf(report.text("type")),
                    stamps.micros(report.text("timestamp")),
                    Readings.of(report.number("contextid"), phase, "", cause)
                            .withPause(report.microsOfMillis("durationms")),
                    gauges);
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
