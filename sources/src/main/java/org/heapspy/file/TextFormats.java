package org.heapspy.file;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.heapspy.hotspot.log.LogReader;
import org.heapspy.openj9.verbose.VerboseGcReader;
import org.heapspy.reading.LineFormat;
import org.heapspy.reading.Lines;
import org.heapspy.reading.Refusal;
import org.heapspy.source.Sink;
import org.jspecify.annotations.Nullable;

/** Gives a file's lines to every reader of text, until one of them knows them as its own. */
final class TextFormats {
    /** So much may come before the first line of a log. */
    private static final long MOST_STRAY_BYTES = 64 << 20;

    private final LogReader hotspot;
    private final List<LineFormat> candidates;
    private @Nullable LineFormat chosen;

    TextFormats(Sink sink) {
        hotspot = new LogReader(sink);
        candidates = List.of(hotspot, new VerboseGcReader(sink));
    }

    void read(InputStream in, Runnable between) throws IOException {
        var lines = new Lines(this::offer);
        try {
            long stray = 0;
            for (int count = 0; count >= 0 && stray < MOST_STRAY_BYTES; count = lines.read(in)) {
                stray += chosen == null ? count : 0;
                between.run();
            }
            lines.finish();
        } catch (IOException e) {
            Optional.ofNullable(chosen).ifPresent(LineFormat::finish);
            throw e;
        }
        if (chosen != null) {
            chosen.finish();
        } else if (hotspot.isFromBeforeJdk9()) {
            throw new Refusal(
                    "is a pre-JDK 9 GC log, which heapspy does not read.\nRun the program on JDK 11 or later with -Xlog:gc*:file=gc.log.");
        } else {
            throw new Refusal(
                    "is not a GC log in UTF-8, and is not in another format that heapspy reads."
                            + "\nIt also reads .jfr, .heapspy, .nps and .wire files, and traces of GCspy, OpenJ9 and Jikes RVM.");
        }
    }

    private void offer(String line) {
        if (chosen != null) {
            chosen.line(line);
            return;
        }
        for (LineFormat candidate : candidates) {
            candidate.line(line);
            if (candidate.isRecognised()) {
                chosen = candidate;
                return;
            }
        }
    }
}
