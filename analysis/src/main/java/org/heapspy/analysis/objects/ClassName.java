package org.heapspy.analysis.objects;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.heapspy.model.ObjectGraph;
import org.heapspy.source.SourceException;

/** A class's name as a user types it: in full, or without its package or outer class, and perhaps with a dot for a dollar. */
public record ClassName(String typed) {
    private static final int MOST_LISTED = 8;

    /** The class in a name such as {@code Shop.CACHE}: all before the last dot. */
    public static ClassName ofField(String typed) {
        return new ClassName(typed.substring(0, Math.max(0, typed.lastIndexOf('.'))));
    }

    /** The full name that it stands for. It fails if it could stand for several. */
    public Optional<String> in(ObjectGraph graph) throws SourceException {
        List<String> names = allIn(graph);
        if (names.contains(typed)) {
            return Optional.of(typed);
        } else if (names.size() > 1) {
            throw new SourceException("Several classes are named " + typed + ". Choose from: "
                    + String.join(", ", names.subList(0, Math.min(MOST_LISTED, names.size())))
                    + (names.size() > MOST_LISTED ? " and more." : "."));
        }
        return names.stream().findFirst();
    }

    /** Every full name that it could stand for, sorted. */
    public List<String> allIn(ObjectGraph graph) {
        return IntStream.range(0, graph.classes().size())
                .mapToObj(graph::className)
                .filter(this::matches)
                .distinct()
                .sorted()
                .toList();
    }

    public boolean matches(String fullName) {
        return ("." + fullName.replace('$', '.')).endsWith("." + typed.replace('$', '.'));
    }
}
