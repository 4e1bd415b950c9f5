package org.heapspy.file;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.heapspy.compose.ProcessSequence;
import org.heapspy.hotspot.NmtReader;
import org.heapspy.hotspot.legacylog.OlderLogs;
import org.heapspy.hotspot.lines.HotSpotLog;
import org.heapspy.json.JsonLinesReader;
import org.heapspy.model.Bytes;
import org.heapspy.openj9.verbose.VerboseGcReader;
import org.heapspy.reading.DockerLines;
import org.heapspy.reading.Encodings;
import org.heapspy.reading.LineFormat;
import org.heapspy.reading.LinePlace;
import org.heapspy.reading.Lines;
import org.heapspy.reading.RestartingReader;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.reading.UntilFault;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** Offers each line to every text reader, until one of them recognises the format. */
final class TextFormats {
    /** The most bytes that may precede the first line of a log. */
    static final long MOST_STRAY_BYTES = 64 << 20;

    private final Sink sink;
    private final ProcessSequence processes;
    private final HotSpotLog hotSpot;
    private final JsonLinesReader json;
    private final OlderLogs older = new OlderLogs();
    private final NmtReader nmt = new NmtReader();
    private final UnknownText unknown = new UnknownText();
    private final List<LineFormat> candidates;
    private final DockerLines docker = new DockerLines(this::offer);
    private @Nullable LineFormat chosen;
    private boolean gaveUp;
    private String fileName = "";
    private Lines lines = new Lines(docker);

    private TextFormats(Sink sink, ProcessSequence processes, String name) {
        this.sink = sink;
        this.processes = processes;
        hotSpot = new HotSpotLog(processes, name, () -> new LinePlace(fileName, lines.number()));
        json = new JsonLinesReader(sink, () -> lines.number());
        candidates = List.of(
                json,
                hotSpot,
                new RestartingReader<>(
                        new VerboseGcReader(processes.next(name)), ended -> ended.successor(processes.next(name))));
    }

    static void read(InputStream in, Sink sink, Runnable between, BooleanSupplier moreAtOnce) throws IOException {
        var processes = new ProcessSequence(sink);
        new TextFormats(sink, processes, "").read(in, between, moreAtOnce);
        processes.finish(Warning.Kind.LOG_OF_SEVERAL_RUNS);
    }

    /** Each log is a list of its rotated files, oldest first. */
    static void read(List<List<InputFile>> logs, Sink sink, Runnable between) throws IOException {
        var processes = new ProcessSequence(sink);
        List<String> names = logs.stream()
                .map(files -> RotatedNames.baseOf(files.get(0).name()))
                .toList();
        boolean namesDiffer = names.stream().distinct().count() > 1;
        boolean severalFiles = logs.stream().mapToInt(List::size).sum() > 1;
        for (int log = 0; log < logs.size(); log++) {
            new TextFormats(sink, processes, namesDiffer ? names.get(log) : "")
                    .read(logs.get(log), severalFiles, between);
        }
        processes.finish(Warning.Kind.LOG_OF_SEVERAL_RUNS);
    }

    private void read(InputStream in, Runnable between, BooleanSupplier moreAtOnce) throws IOException {
        try {
            readLines(in, () -> {
                if (chosen != null && !moreAtOnce.getAsBoolean()) {
                    chosen.stopLookingAhead();
                }
                between.run();
            });
        } catch (IOException e) {
            Optional.ofNullable(chosen).ifPresent(LineFormat::finish);
            processes.finish(Warning.Kind.LOG_OF_SEVERAL_RUNS);
            throw e;
        }
        finish();
    }

    /** A fault in one file of a log does not keep the later ones from being read. */
    private void read(List<InputFile> files, boolean named, Runnable between) throws IOException {
        List<Warning> warnings = new ArrayList<>();
        for (InputFile file : files) {
            fileName = named ? file.name() : "";
            try (InputStream in = file.content().open()) {
                readLines(in, between);
            } catch (IOException e) {
                warnings.add(FileFaults.warning(file.name(), e).counting(0));
            }
        }
        finish();
        warnings.forEach(processes::warn);
    }

    private void readLines(InputStream text, Runnable between) throws IOException {
        var whole = new UntilFault(text);
        InputStream in = Encodings.asUtf8(whole);
        lines = new Lines(docker, docker::countLineTooLong);
        gaveUp = false;
        long bytes = 0;
        for (int count = 0; count >= 0 && !gaveUp; ) {
            between.run();
            count = lines.read(in);
            bytes += Math.max(0, count);
            // An unfinished line does not count: it may be the log's first, and a JSON line may exceed this limit.
            gaveUp = chosen == null && bytes - lines.heldBytes() > MOST_STRAY_BYTES && !nmt.isRecognised();
        }
        if (whole.fault().isPresent()) {
            throw whole.fault().get();
        }
        lines.finish();
    }

    private void finish() throws UnsupportedInputException {
        docker.finish();
        // A JVM can print Native Memory Tracking at the end of its GC log. If so, the GC log is preferred.
        if (chosen == null && nmt.isRecognised() && unknown.format().isEmpty()) {
            nmt.finish(processes.next(""));
            return;
        } else if (chosen == null) {
            throw unknown.refusal()
                    .or(() -> older.refusal(hotSpot.legacyReader()))
                    .or(json::refusal)
                    .orElseGet(() -> new UnsupportedInputException((gaveUp
                                    ? "has no GC log in its first " + Bytes.text(MOST_STRAY_BYTES)
                                            + ", and heapspy looks no further.\n"
                                    : "is not a GC log, and is not in another format that heapspy reads.\n")
                            + Formats.ALSO_READ));
        }
        chosen.finish();
        docker.losses().forEach(json.equals(chosen) ? sink::warning : processes::warn);
    }

    private void offer(String line) {
        if (hotSpot.equals(chosen) && lines.isPrintableAscii() && !docker.hasUnwrapped()) {
            hotSpot.plainLine(line);
            return;
        } else if (chosen != null) {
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
        nmt.line(line);
        older.line(line);
        unknown.line(line);
    }
}
