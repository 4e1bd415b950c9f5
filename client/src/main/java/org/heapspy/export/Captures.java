package org.heapspy.export;

import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Names the captures of one JVM, and limits their number and frequency. It is not thread-safe. */
public final class Captures {
    public static final int USUAL_COUNT = 3;
    public static final Duration USUAL_GAP = Duration.ofSeconds(30);

    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT);

    private final Path folder;
    private final String prefix;
    private final int most;
    private final Duration gap;
    private int taken;
    private long lastNanos;

    public record Capture(Path recording, Path dump) {}

    public Captures(Path folder, String prefix, int most, Duration gap) {
        this.folder = folder;
        this.prefix = prefix;
        this.most = most;
        this.gap = gap;
    }

    public boolean isDue() {
        return !areAllTaken() && (taken == 0 || System.nanoTime() - lastNanos >= gap.toNanos());
    }

    public boolean isEmpty() {
        return taken == 0;
    }

    public boolean areAllTaken() {
        return taken >= most;
    }

    /** Counts a capture, and returns the names of its files. */
    public Capture next() {
        lastNanos = System.nanoTime();
        String name = prefix + "-" + STAMP.format(LocalDateTime.now(ZoneId.systemDefault())) + "-" + ++taken;
        return new Capture(folder.resolve(name + ".heapspy"), folder.resolve(name + ".hprof"));
    }
}
