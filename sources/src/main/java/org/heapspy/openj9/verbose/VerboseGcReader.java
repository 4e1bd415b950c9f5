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
    private final Stamps stamps = new Stamps();
    private final Moments moments;
    private final Java5Schema java5;
    private Gauges gauges = new Gauges();
    private Tags.@Nullable Tag report;
    private String cause = "";
    private boolean withinSafepoint;
    private boolean recognised;

    public VerboseGcReader(Sink sink) {
        moments = new Moments(sink);
        java5 = new Java5Schema(moments, stamps);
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
        moments.finish(withinSafepoint || report != null || java5.isWithinCollection());
    }

    private void take(Tags.Tag tag) {
        switch (tag.name()) {
            case "verbosegc" -> {
                recognised = true;
                moments.facts.put("VM", "OpenJ9 " + tag.text("version"));
            }
            case "initialized" -> {
                stamps.micros(tag.text("timestamp"));
                moments.facts.put("Started", tag.text("timestamp"));
            }
            case "attribute" -> learn(tag);
            case "exclusive-start", "exclusive-end" -> {
                recognised |= !tag.text("timestamp").isEmpty();
                withinSafepoint = tag.name().endsWith("start");
                moments.release(withinSafepoint ? Readings.UNKNOWN : tag.microsOfMillis("durationms"));
                cause = "";
            }
            case "af-start" -> cause = GcEvent.ALLOCATION_FAILURE.title();
            case "sys-start" -> cause = GcEvent.SYSTEM_GC.title();
            case "allocation-taxation" -> cause = "Allocation taxation";
            case "concurrent-collection-start", "concurrent-global-final" ->
                cause = cause.isEmpty() ? GcEvent.CONCURRENT.title() : cause;
            case "gc-start", "gc-end" -> {
                recognised |= !tag.text("contextid").isEmpty();
                report = tag;
                gauges = new Gauges();
            }
            case "mem-info" -> gauges.put("heap", tag.number("free"), tag.number("total"));
            case "mem" -> gauges.put(tag.text("type"), tag.number("free"), tag.number("total"));
            case "/mem-info", "/gc-start", "/gc-end" -> endReport();
            default -> java5.take(tag);
        }
    }

    private void learn(Tags.Tag attribute) {
        switch (attribute.text("name")) {
            case "gcPolicy" ->
                moments.facts.put("Collector", attribute.text("value").replace("-Xgcpolicy:", ""));
            case "maxHeapSize" -> moments.limitBytes = attribute.number("value");
            case "regionSize" -> moments.facts.put("Region size", Bytes.text(attribute.number("value")));
            default -> {}
        }
    }

    private void endReport() {
        if (report != null && recognised) {
            Readings.Phase phase = report.name().equals("gc-start") ? Readings.Phase.BEFORE : Readings.Phase.AFTER;
            moments.add(
                    kindOf(report.text("type")),
                    stamps.micros(report.text("timestamp")),
                    Readings.of(report.number("contextid"), phase, "", cause)
                            .withPause(report.microsOfMillis("durationms")),
                    gauges);
        }
        report = null;
    }

    private static GcEvent kindOf(String type) {
        return type.startsWith("scavenge")
                ? GcEvent.SCAVENGE
                : type.startsWith("partial")
                        ? GcEvent.PARTIAL
                        : type.contains("mark") ? GcEvent.MARK_INCREMENT : GcEvent.GLOBAL;
    }
}
