package org.heapspy.json;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.heapspy.source.Warning;

/** Warns once about each unknown field, since it may be a misspelling of a known one. */
final class UnknownFields {
    private static final int MOST_NAMED = 20;

    private final Set<List<String>> warned = new HashSet<>();
    private final Set<List<String>> inLine = new LinkedHashSet<>();

    /** {@code owner} describes what has the field, such as "a space". */
    void note(String field, String owner) {
        List<String> key = List.of(field, owner);
        if (warned.size() + inLine.size() < MOST_NAMED && !warned.contains(key)) {
            inLine.add(key);
        }
    }

    void check(JsonFields fields, Set<String> known, String owner) {
        fields.fields().keySet().stream()
                .filter(field -> !known.contains(field))
                .sorted()
                .forEach(field -> note(field, owner));
    }

    /** Drops the pending notes. Call it before each line, since the previous one may have been unrelated output. */
    void restart() {
        inLine.clear();
    }

    /** The warnings for the current line. Call it only if the line is valid. */
    List<Warning> take(long line) {
        warned.addAll(inLine);
        return inLine.stream()
                .map(key -> Warning.of(Warning.Kind.JSON_FIELD_UNKNOWN, key.get(0), key.get(1))
                        .counting(line))
                .toList();
    }
}
