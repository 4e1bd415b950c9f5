package org.heapspy.hotspot;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.compose.FrameEmitter;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Readings;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;

/**
 * Reads what {@code jcmd VM.native_memory} has printed, once or many times. The text has no clock, so each output
 * is one safepoint.
 */
public final class NmtReader {
    private static final String COMMITTED = "reserved=\\d+[^,]*, committed=(\\d{1,15})([KMG]?)B?";
    private static final Pattern TOTAL = Pattern.compile("Total: +" + COMMITTED);
    private static final Pattern CATEGORY = Pattern.compile("- +([A-Z][A-Za-z ]{1,40}) \\(" + COMMITTED);
    private static final int MOST_OUTPUTS = 1_000_000;
    private static final long MOST_BYTES = 1L << 50;

    /** Each category is rounded to the output's unit, and one that is smaller than that is left out. */
    private static final int MOST_CATEGORIES = 32;

    /** The JVM goes on allocating while it prints. */
    private static final double MOST_SHARE_UNLISTED = 0.01;

    private final List<Output> outputs = new ArrayList<>();

    private record Output(long totalBytes, long unit, Map<MemoryKind, Long> kinds) {
        long listedBytes() {
            return kinds.values().stream().mapToLong(Long::longValue).sum();
        }
    }

    public void line(String line) {
        if (!line.contains("committed=") || outputs.size() > MOST_OUTPUTS) {
            return;
        }
        Matcher total = TOTAL.matcher(line);
        Matcher category = CATEGORY.matcher(line);
        if (total.find()) {
            outputs.add(new Output(bytesOf(total, 1), 1L << shiftOf(total.group(2)), new EnumMap<>(MemoryKind.class)));
        } else if (!outputs.isEmpty() && category.find() && line.indexOf(')', category.end()) >= 0) {
            outputs.get(outputs.size() - 1)
                    .kinds
                    .merge(NmtCategories.kindOf(category.group(1)), bytesOf(category, 2), Long::sum);
        }
    }

    public boolean isRecognised() {
        return outputs.stream().anyMatch(output -> !output.kinds.isEmpty());
    }

    public void finish(Sink sink) throws UnsupportedInputException {
        if (outputs.size() > MOST_OUTPUTS) {
            throw UnsupportedInputException.pastLimit(MOST_OUTPUTS, "outputs of Native Memory Tracking");
        }
        var jvm = new JvmFacts();
        var frames = new JvmFrameEmitter(new FrameEmitter(sink), jvm, "nmt", gc -> List.of(Gc.SAMPLE), gc -> "");
        for (Output output : outputs) {
            long heap = output.kinds.getOrDefault(MemoryKind.JAVA_HEAP, Readings.UNKNOWN);
            long rest = output.totalBytes - output.listedBytes();
            boolean isCutShort = rest
                    > Math.min(MOST_CATEGORIES * output.unit, output.totalBytes / 10)
                            + MOST_SHARE_UNLISTED * output.totalBytes;
            if (rest > 0) {
                output.kinds.merge(MemoryKind.OTHER, rest, Long::sum);
            }
            frames.add(
                    0,
                    Readings.of(Readings.UNKNOWN, Readings.Phase.NONE, Gc.SAMPLE, "")
                            .withUse(Readings.UNKNOWN, heap),
                    null);
            if (isCutShort) {
                sink.warning(Warning.of(Warning.Kind.NMT_CUT_SHORT));
            } else {
                frames.report(ProcessSample.ofTotals(
                        0,
                        frames.lastSafepoint(),
                        ProcessSample.Basis.COMMITTED,
                        output.kinds,
                        ProcessSample.Container.NONE));
            }
        }
    }

    private static long bytesOf(Matcher found, int group) {
        int shift = shiftOf(found.group(group + 1));
        return Math.min(MOST_BYTES >> shift, Long.parseLong(found.group(group))) << shift;
    }

    private static int shiftOf(String unit) {
        return unit.isEmpty() ? 0 : 10 * (1 + "KMG".indexOf(unit));
    }
}
