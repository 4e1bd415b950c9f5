package org.heapspy.hotspot.legacylog;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** Reads what a JVM writes at the top of its log, and at the top and the end of each rotated file. */
final class LogHeader {
    private static final Pattern VERSION =
            Pattern.compile("(?:HotSpot|OpenJDK).{0,120} JRE \\((?:Zulu [^)]*\\) \\()?(1\\.(\\d)[^)]{0,80})\\)");
    private static final Pattern COLLECTOR =
            Pattern.compile("-XX:\\+Use(G1|ConcMarkSweep|Parallel|ParallelOld|Serial|Shenandoah)GC\\b");
    private static final Pattern SIZE = Pattern.compile("-XX:(MaxHeapSize|G1HeapRegionSize)=(\\d{1,15})\\b");
    private static final Pattern FILE = Pattern.compile(
            "GC log file (created|has reached the maximum size\\. Saved as) .*?([^/\\\\]{1,200}\\.(\\d{1,6}))(?:\\.current)?\\s*$");
    private static final Pattern MEMORY = Pattern.compile("Memory: \\d+k page, physical (\\d{1,12})k");
    private static final int MOST_GAPS = 20;

    private final JvmFacts jvm;
    private final List<Warning> gaps = new ArrayList<>();
    private @Nullable MatchResult saved;
    private boolean continuesFile;

    /** What a line of the header says. */
    enum Line {
        NONE,
        JVM_STARTS,
        OTHER
    }

    LogHeader(JvmFacts jvm) {
        this.jvm = jvm;
    }

    List<Warning> gaps() {
        return gaps;
    }

    /** Whether the line is the header of a new JVM, and not the copy at the top of a rotated file. */
    boolean startsJvm(String line) {
        return !continuesFile
                && line.length() <= 1000
                && line.contains(" JRE (")
                && VERSION.matcher(line).find();
    }

    Line read(String line) {
        if (line.contains("CommandLine flags: ")) {
            COLLECTOR.matcher(line).results().findFirst().ifPresent(found -> jvm.suspect(Gc.named(found.group(1))));
            SIZE.matcher(line).results().forEach(this::size);
            jvm.readOptions(line);
            return Line.OTHER;
        } else if (line.length() > 1000) {
            return Line.NONE;
        } else if (line.contains("k page, physical ")) {
            MEMORY.matcher(line).results().forEach(found -> jvm.memoryBytes = Long.parseLong(found.group(1)) << 10);
        }
        Matcher found = line.contains("GC log file ") ? FILE.matcher(line) : null;
        if (found != null && found.find()) {
            rotate(found.toMatchResult());
            return Line.OTHER;
        }
        found = line.contains(" JRE (") ? VERSION.matcher(line) : null;
        if (found == null || !found.find()) {
            return Line.NONE;
        }
        jvm.version = found.group(1);
        boolean starts = startsJvm(line);
        continuesFile = false;
        return starts ? Line.JVM_STARTS : Line.OTHER;
    }

    private void size(MatchResult flag) {
        long bytes = Long.parseLong(flag.group(2));
        if (flag.group(1).equals("MaxHeapSize")) {
            jvm.limitBytes = bytes;
        } else if (bytes >= 1 << 20) {
            jvm.regionBytes = bytes;
        }
    }

    /** Checks for a missing rotated file. File numbers count from 0 and wrap around. */
    private void rotate(MatchResult line) {
        continuesFile = line.group(1).equals("created");
        int number = Integer.parseInt(line.group(3));
        if (continuesFile
                && saved != null
                && number != 0
                && number != Integer.parseInt(saved.group(3)) + 1
                && gaps.size() < MOST_GAPS) {
            gaps.add(Warning.of(Warning.Kind.ROTATED_FILE_MISSING, saved.group(2), line.group(2)));
        }
        saved = continuesFile ? null : line;
    }
}
