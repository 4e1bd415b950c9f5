package org.heapspy.json;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.heapspy.model.Bytes;
import org.heapspy.model.Limits;
import org.heapspy.reading.LineFormat;
import org.heapspy.reading.Lines;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.heapspy.table.CollectionColumns;
import org.jspecify.annotations.Nullable;

/**
 * Picks heapspy's JSON lines out of a program's output. It buffers the first lines to learn the run's events and value
 * ranges.
 */
public final class JsonLinesReader implements LineFormat {
    static final int MOST_LINES_AHEAD = 1000;

    private static final int MOST_CHARACTERS_AHEAD = 8 << 20;
    private static final int MOST_FAULTS_NAMED = 20;

    private final Sink sink;
    private final LongSupplier lineNumber;
    private final UnknownFields unknown = new UnknownFields();
    private final JsonSpaces spaces = new JsonSpaces(unknown);
    private final JsonHeap heap = new JsonHeap(unknown);
    private final List<JsonLine> ahead = new ArrayList<>();
    private final List<Warning> faults = new ArrayList<>();
    private final List<Warning> notesAhead = new ArrayList<>();
    private final Map<String, Warning> longLists = new LinkedHashMap<>();
    private @Nullable JsonRun run;
    private long charactersAhead;
    private long faulty;
    private boolean recognised;
    private boolean spansLines;

    public JsonLinesReader(Sink sink, LongSupplier lineNumber) {
        this.sink = sink;
        this.lineNumber = lineNumber;
    }

    @Override
    public void line(String text) {
        spansLines |= !isRecognised() && JsonSigns.startsWithField(text);
        int start = JsonSigns.startIn(text);
        if (start < 0) {
            return;
        }
        JsonLine line;
        try {
            if (text.length() > Lines.LONGEST_JSON) {
                throw new JsonFields.Fault("is longer than " + Bytes.text(Lines.LONGEST_JSON));
            }
            unknown.restart();
            heap.restart();
            JsonFields fields = JsonObjectParser.parse(text, start, heap);
            line = JsonLine.of(fields, spaces, heap, unknown).orElse(null);
            if (line != null && !line.isBare()) {
                recognised = true;
                unknown.take(lineNumber.getAsLong()).forEach(this::note);
                spaces.takeCapped()
                        .forEach(stream -> note(Warning.of(Warning.Kind.JSON_VALUES_CAPPED, stream)
                                .counting(lineNumber.getAsLong())));
                checkLength(fields, "counts", Limits.EVENTS);
                Optional.ofNullable(line.collection())
                        .ifPresent(collection ->
                                checkLength(collection, CollectionColumns.SURVIVORS.name(), JsonReports.MOST_AGES));
            }
        } catch (JsonFields.Fault fault) {
            noteFault(String.valueOf(fault.getMessage()));
            return;
        }
        if (line != null && run != null) {
            run.add(line);
        } else if (line != null && !recognised) {
            ahead.clear();
            ahead.add(line);
        } else if (line != null) {
            ahead.add(line);
            charactersAhead += text.length();
            if (ahead.size() == MOST_LINES_AHEAD || charactersAhead > MOST_CHARACTERS_AHEAD) {
                begin(false);
            }
        }
    }

    @Override
    public boolean isRecognised() {
        return recognised;
    }

    @Override
    public void stopLookingAhead() {
        begin(false);
    }

    @Override
    public void finish() {
        begin(true);
        requireNonNull(run).finish();
        longLists.values().forEach(sink::warning);
        if (faulty > MOST_FAULTS_NAMED) {
            sink.warning(Warning.of(Warning.Kind.JSON_LINES_FAULTY).counting(faulty - MOST_FAULTS_NAMED));
        }
    }

    /** The error to report when no line was valid, if some line looked like an attempt at the format. */
    public Optional<UnsupportedInputException> refusal() {
        if (spansLines) {
            return Optional.of(
                    new UnsupportedInputException(
                            "is JSON whose objects span several lines. Put each on a line of its own, as jq -c does, or jq -c '.[]' for an array."));
        }
        return faults.stream()
                .findFirst()
                .map(first -> new UnsupportedInputException(
                        "has no valid JSON line. Line " + first.count(0) + " " + first.name(0) + "."));
    }

    private void begin(boolean all) {
        if (run == null) {
            if (ahead.stream().noneMatch(JsonLine::isOfObjects)) {
                ahead.removeIf(JsonLine::isBare);
            }
            run = new JsonRun(sink, spaces, ahead, all);
            faults.forEach(sink::warning);
            notesAhead.forEach(sink::warning);
            ahead.forEach(run::add);
            ahead.clear();
        }
    }

    private void note(Warning warning) {
        if (run == null) {
            notesAhead.add(warning);
        } else {
            sink.warning(warning);
        }
    }

    private void checkLength(JsonFields fields, String list, int most) {
        if (fields.longs(list).filter(items -> items.length > most).isPresent()) {
            longLists.putIfAbsent(
                    list, Warning.of(Warning.Kind.JSON_LIST_TOO_LONG, list).counting(lineNumber.getAsLong(), most));
        }
    }

    private void noteFault(String cause) {
        if (++faulty <= MOST_FAULTS_NAMED) {
            Warning warning = Warning.of(Warning.Kind.JSON_LINE_FAULTY, cause).counting(lineNumber.getAsLong());
            faults.add(warning);
            if (run != null) {
                sink.warning(warning);
            }
        }
    }
}
