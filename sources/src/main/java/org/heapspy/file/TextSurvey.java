package org.heapspy.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.heapspy.hotspot.legacylog.LegacyLogSurvey;
import org.heapspy.hotspot.log.GcLogSurvey;
import org.heapspy.openj9.verbose.VerboseGcSurvey;
import org.heapspy.reading.Binary;
import org.heapspy.reading.DockerLines;
import org.heapspy.reading.Encodings;
import org.heapspy.reading.Lines;
import org.heapspy.reading.LogExtent;
import org.heapspy.reading.LogSurvey;
import org.heapspy.reading.Unpacking;
import org.heapspy.reading.UnsupportedInputException;
import org.jspecify.annotations.Nullable;

/** Looks through a file that may be a log, for every format of log at once. */
final class TextSurvey {
    private static final int SNIFFED_BYTES = 4096;

    private final List<LogSurvey> candidates = List.of(new GcLogSurvey(), new LegacyLogSurvey(), new VerboseGcSurvey());
    final UnknownText unknown = new UnknownText();
    private @Nullable LogSurvey chosen;
    private long bytes;

    /** Skips the zeros that logrotate's copytruncate leaves at the start of a log. */
    static boolean isText(InputStream in) throws IOException {
        byte[] head = Unpacking.peek(in, SNIFFED_BYTES);
        while (head.length > 0 && head[0] == 0) {
            in.skipNBytes(Binary.skipZeros(head, 0, head.length));
            head = Unpacking.peek(in, SNIFFED_BYTES);
        }
        return new String(Encodings.asUtf8(new ByteArrayInputStream(head)).readAllBytes(), UTF_8).indexOf(0) < 0;
    }

    /** Reads a log to its end. Gives up on other text after {@link TextFormats#MOST_STRAY_BYTES}. */
    void read(InputStream text) throws IOException {
        InputStream in = Encodings.asUtf8(text);
        var docker = new DockerLines(this::offer);
        var lines = new Lines(docker);
        for (int count = 0; count >= 0 && (chosen != null || bytes <= TextFormats.MOST_STRAY_BYTES); ) {
            count = lines.read(in);
            bytes += Math.max(0, count);
            chosen = chosen == null ? recognised().orElse(null) : chosen;
        }
        lines.finish();
        docker.finish();
    }

    long bytes() {
        return bytes;
    }

    Optional<LogExtent> extent() {
        return Optional.ofNullable(chosen).or(this::recognised).map(LogSurvey::extent);
    }

    Optional<UnsupportedInputException> refusal() {
        return candidates.stream().flatMap(survey -> survey.refusal().stream()).findFirst();
    }

    private Optional<LogSurvey> recognised() {
        return candidates.stream().filter(LogSurvey::isLog).findFirst();
    }

    private void offer(String line) {
        if (chosen != null) {
            chosen.line(line);
        } else {
            unknown.line(line);
            candidates.forEach(survey -> survey.line(line));
        }
    }
}
