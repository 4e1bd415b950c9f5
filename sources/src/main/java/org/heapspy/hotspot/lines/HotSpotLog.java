package org.heapspy.hotspot.lines;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.heapspy.compose.ProcessSequence;
import org.heapspy.hotspot.legacylog.LegacyLogReader;
import org.heapspy.hotspot.log.LogReader;
import org.heapspy.reading.LineFormat;
import org.heapspy.reading.LinePlace;
import org.heapspy.reading.RestartingReader;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/**
 * Reads lines that may be HotSpot's log, of any release. It buffers the first lines until their prefixes and order are
 * known. The first replica's lines then go straight to a reader, and other replicas' lines are spooled until the end.
 */
public final class HotSpotLog implements LineFormat {
    /** A pause of JDK 8 may take this many lines, and only its end shows that it is one. */
    private static final int MOST_HELD_LINES = 20_000;

    private static final int MOST_HELD_CHARS = 16 << 20;
    private static final int SAMPLES = 100;
    private static final char NO_BREAK_SPACE = '\u00a0';

    private static final char ESCAPE = 0x1b;
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]{0,32}[mK]");

    private final ProcessSequence processes;
    private final String name;
    private final Supplier<LinePlace> placeInFile;
    private final LogReader unified = new LogReader(frame -> {}, this::place);
    private final LegacyLogReader legacy = new LegacyLogReader(frame -> {}, this::place);
    private final Deque<PlacedLine> held = new ArrayDeque<>();
    private final List<LogShape.Sample> samples = new ArrayList<>();
    private final LineSpool spool = new LineSpool();
    private final LineSpool.Queue newestFirst = spool.newQueue();
    private final Map<Replicas.Replica, LineSpool.Queue> waiting = new LinkedHashMap<>();
    private long heldChars;
    private @Nullable LogShape shape;
    private @Nullable Replicas replicas;
    private @Nullable LineFormat reader;
    private @Nullable LinePlace placeOfHeld;

    /** {@code name} is for processes whose lines have no prefix. {@code place} gives the current line's location. */
    public HotSpotLog(ProcessSequence processes, String name, Supplier<LinePlace> place) {
        this.processes = processes;
        this.name = name;
        placeInFile = place;
    }

    /** The JDK 8 reader, which sees every line until a format is recognised. */
    public LegacyLogReader legacyReader() {
        return legacy;
    }

    @Override
    public void line(String written) {
        // Compose colours its prefixes, and a log that has been through a browser or a ticket has no-break spaces.
        plainLine(
                (written.indexOf(ESCAPE) < 0 ? written : COLOUR.matcher(written).replaceAll(""))
                        .replace(NO_BREAK_SPACE, ' '));
    }

    /** For a line that is known to have no colours and no no-break spaces. */
    public void plainLine(String line) {
        if (shape == null) {
            hold(line);
        } else if (shape.isPlain()) {
            requireNonNull(reader).line(line);
        } else {
            take(new PlacedLine(line, placeInFile.get()));
        }
    }

    @Override
    public boolean isRecognised() {
        return unified.isRecognised() || legacy.isRecognised();
    }

    @Override
    public void stopLookingAhead() {
        release();
        Optional.ofNullable(reader).ifPresent(LineFormat::stopLookingAhead);
        if (!waiting.isEmpty()) {
            processes.warn(Warning.of(Warning.Kind.LOG_REPLICAS_WAIT));
        }
    }

    @Override
    public void finish() {
        release();
        newestFirst.forEachBackwards(this::sort);
        Optional.ofNullable(reader).ifPresent(LineFormat::finish);
        waiting.forEach((replica, lines) -> {
            LineFormat next = readerOf(replica.name);
            lines.forEach(line -> give(next, line));
            next.finish();
        });
        spool.close().ifPresent(processes::warn);
    }

    private void hold(String line) {
        held.add(new PlacedLine(line, placeInFile.get()));
        heldChars += line.length();
        if (!isRecognised()) {
            unified.line(line);
            legacy.line(line);
        }
        if (samples.size() < SAMPLES && (line.contains("GC") || isRecognised())) {
            LineHead.of(line).ifPresent(head -> samples.add(new LogShape.Sample(line, head)));
        }
        boolean full = held.size() > MOST_HELD_LINES || heldChars > MOST_HELD_CHARS;
        if (isRecognised() && (full || samples.size() == SAMPLES)) {
            release();
        } else if (full) {
            heldChars -= held.removeFirst().text().length();
        }
    }

    private void release() {
        if (shape == null) {
            shape = LogShape.of(samples);
            replicas = new Replicas(shape);
            while (!held.isEmpty()) {
                take(held.removeFirst());
            }
        }
    }

    private void take(PlacedLine line) {
        if (requireNonNull(shape).newestFirst()) {
            newestFirst.add(line);
        } else {
            sort(line);
        }
    }

    private void sort(PlacedLine line) {
        requireNonNull(replicas).sort(line.text()).ifPresent(sorted -> {
            var stripped = new PlacedLine(sorted.text(), line.place());
            if (sorted.replica().index > 0) {
                waiting.computeIfAbsent(sorted.replica(), replica -> spool.newQueue())
                        .add(stripped);
            } else {
                reader = reader == null ? readerOf(sorted.replica().name) : reader;
                give(reader, stripped);
            }
        });
    }

    private void give(LineFormat to, PlacedLine line) {
        placeOfHeld = line.place();
        to.line(line.text());
        placeOfHeld = null;
    }

    private LineFormat readerOf(String replica) {
        String title = replica.isEmpty() ? name : replica;
        Supplier<LineFormat> readers = () -> unified.isRecognised()
                ? new LogReader(processes.next(title), this::place)
                : new LegacyLogReader(processes.next(title), this::place);
        return new RestartingReader<>(readers.get(), ended -> readers.get());
    }

    private LinePlace place() {
        return placeOfHeld == null ? placeInFile.get() : placeOfHeld;
    }
}
