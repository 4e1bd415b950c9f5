package org.heapspy.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.model.Accuracy;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.jspecify.annotations.Nullable;

/**
 * Sends data for which the protocol has no field as an extra line in a space's info: a frame's readings, its exact
 * time, and summaries that exceed 32 bits. Other clients show the line, and heapspy parses and removes it.
 */
final class InfoTrailer {
    private static final String MARK = "[heapspy] ";
    private static final String SUMMARY = "summary";
    private static final String ACCURACY = "accuracy";
    private static final String TIME = "timeMicros";

    private InfoTrailer() {}

    /** The spaces as they are sent. */
    static List<Space> attach(Frame frame) {
        List<Space> sent = new ArrayList<>();
        for (Space space : frame.spaces()) {
            boolean ours = !frame.readings().equals(Readings.NONE);
            Map<String, Object> fields = ours && sent.isEmpty() ? fieldsOf(frame) : new LinkedHashMap<>();
            if (ours && space.accuracy() != Accuracy.EXACT) {
                fields.put(ACCURACY, space.accuracy());
            }
            var notes = new StringBuilder();
            Space fitted = space;
            for (int position = 0; position < space.streams().size(); position++) {
                StreamLayout stream = space.layout().streams().get(position);
                StreamData data = space.streams().get(position);
                long[] summary = requireNonNullElse(data.summary(), new long[0]);
                long unit = ThirtyTwoBits.unitFor(summary);
                // The original client requires a share's summary to include a total.
                int length = ours && stream.isShare() && summary.length == 1 ? 2 : summary.length;
                if (unit > 1 || length > summary.length) {
                    fields.put(
                            SUMMARY + position,
                            Arrays.stream(summary).mapToObj(Long::toString).collect(Collectors.joining(" ")));
                    notes.append(
                            unit > 1
                                    ? "The summary of " + stream.name() + " is in units of " + Counts.text(unit) + ".\n"
                                    : "");
                    fitted = fitted.withStream(
                            position,
                            new StreamData(
                                    data.tiles(),
                                    Arrays.stream(Arrays.copyOf(summary, length))
                                            .map(value -> value / unit)
                                            .toArray()));
                }
            }
            String own = space.info() == null ? "" : space.info() + "\n";
            sent.add(fields.isEmpty() ? space : fitted.withInfo(own + line(fields) + notes));
        }
        return sent;
    }

    /** Restores the frame as it was before it was sent. {@code previousMicros} is the previous frame's time. */
    static Frame detach(Frame received, long previousMicros) {
        Frame frame = received;
        for (int at = 0; at < received.spaces().size(); at++) {
            String info = received.spaces().get(at).info();
            int start = info == null ? -1 : ("\n" + info).lastIndexOf("\n" + MARK);
            if (info != null && start >= 0) {
                try {
                    frame = restored(
                            frame,
                            at,
                            start == 0 ? null : info.substring(0, start - 1),
                            parse(info.substring(start + MARK.length())),
                            previousMicros);
                } catch (IllegalArgumentException | IndexOutOfBoundsException notOurs) {
                    // The line is the server's own text, so it stays in the info.
                }
            }
        }
        return frame;
    }

    private static Frame restored(
            Frame frame, int at, @Nullable String info, Map<String, String> fields, long previousMicros) {
        Space space = frame.spaces()
                .get(at)
                .withInfo(info)
                .withAccuracy(Accuracy.valueOf(fields.getOrDefault(ACCURACY, Accuracy.EXACT.name())));
        for (int position = 0; position < space.streams().size(); position++) {
            String summary = fields.get(SUMMARY + position);
            if (summary != null) {
                space = space.withStream(
                        position,
                        new StreamData(
                                space.streams().get(position).tiles(),
                                Stream.of(summary.split(" "))
                                        .mapToLong(Long::parseLong)
                                        .toArray()));
            }
        }
        List<Space> spaces = new ArrayList<>(frame.spaces());
        spaces.set(at, space);
        if (!fields.containsKey(TIME)) {
            return new Frame(frame.safepoint(), frame.counts(), spaces, frame.readings());
        }
        ToLongFunction<String> number =
                name -> Math.max(Readings.UNKNOWN, Long.parseLong(fields.getOrDefault(name, "-1")));
        long micros = Math.max(previousMicros, number.applyAsLong(TIME));
        return new Frame(
                new Safepoint(frame.safepoint().index(), frame.safepoint().event(), micros, micros - previousMicros, 0),
                frame.counts(),
                spaces,
                new Readings(
                        number.applyAsLong("gcId"),
                        Readings.Phase.valueOf(fields.getOrDefault("phase", "NONE")),
                        fields.getOrDefault("name", ""),
                        fields.getOrDefault("cause", ""),
                        number.applyAsLong("pauseMicros"),
                        number.applyAsLong("usedBytes"),
                        number.applyAsLong("capacityBytes"),
                        number.applyAsLong("limitBytes"),
                        number.applyAsLong("allocatedBytes"),
                        number.applyAsLong("residentBytes")));
    }

    private static Map<String, Object> fieldsOf(Frame frame) {
        Readings known = frame.readings();
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put(TIME, frame.safepoint().timeMicros());
        fields.put("gcId", known.gcId());
        fields.put("phase", known.phase());
        fields.put("name", known.name());
        fields.put("cause", known.cause());
        fields.put("pauseMicros", known.pauseMicros());
        fields.put("usedBytes", known.usedBytes());
        fields.put("capacityBytes", known.capacityBytes());
        fields.put("limitBytes", known.limitBytes());
        fields.put("allocatedBytes", known.allocatedBytes());
        fields.put("residentBytes", known.residentBytes());
        fields.values().removeAll(List.of(Readings.UNKNOWN, "", Readings.Phase.NONE));
        return fields;
    }

    private static String line(Map<String, Object> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "="
                        + URLEncoder.encode(field.getValue().toString(), UTF_8))
                .collect(Collectors.joining(" ", MARK, "\n"));
    }

    private static Map<String, String> parse(String trailer) {
        return Stream.of(trailer.substring(0, trailer.indexOf('\n')).split(" "))
                .map(field -> field.split("=", 2))
                .collect(Collectors.toMap(
                        field -> field[0], field -> URLDecoder.decode(field[1], UTF_8), (first, last) -> last));
    }
}
