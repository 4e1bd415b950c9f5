package org.heapspy.json;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells our JSON lines from other text, without parsing them. */
final class JsonSigns {
    private static final Pattern OUR_START =
            Pattern.compile("\\{\\s*[\"']?(event|index|spaces|collection|scope|fault)\\b");

    private static final Pattern OUR_FIELD =
            Pattern.compile("\\s*\"(spaces|collection|scope|durationMs|stoppedMs)\"\\s*:");

    private static final Pattern OUR_OBJECTS =
            Pattern.compile("\"objects\"\\s*:\\s*\\[\\s*(]|\\{.{0,4000}?\"address\")");

    private JsonSigns() {}

    /** Whether a line starts with one of heapspy's fields, as in pretty-printed JSON. */
    static boolean startsWithField(String line) {
        return OUR_FIELD.matcher(line).lookingAt();
    }

    /** Where an object in heapspy's format seems to start in a line, or -1. A program may print other JSON too. */
    static int startIn(String line) {
        int start = line.indexOf('{');
        if (start < 0 || OUR_START.matcher(line).region(start, line.length()).lookingAt()) {
            return start;
        }
        boolean ours = OUR_OBJECTS.matcher(line).find()
                || Stream.of("\"spaces\"", "\"collection\"", "\"durationMs\"", "\"stoppedMs\"")
                        .anyMatch(line::contains)
                || (line.contains("\"scope\"") && line.contains("\"endMs\""));
        return ours ? start : -1;
    }
}
