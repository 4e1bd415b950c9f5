package org.heapspy.json;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.heapspy.source.Warning;

/** Warns once of each field that heapspy does not read, since it may be a misspelt one that it does. */
final class UnknownFields {
    private static final int MOST_NAMED = 20;

    private final Set<List<String>> warned = new HashSet<>();
    private final Set<List<String>> inLine = new LinkedHashSet<>();

    /** {@code owner} is as in "a space". */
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

    /** Before each line, since that may turn out not to be ours. */
    void restart() {
        inLine.clear();
    }

    /** For a line that is sound. */
    List<Warning> take(long line) {
        warned.addAll(inLine);
        return inLine.stream()
                .map(key -> Warning.of(Warning.Kind.JSON_FIELD_UNKNOWN, key.get(0), key.get(1))
                        .counting(line))
                .toList();
    }
}
