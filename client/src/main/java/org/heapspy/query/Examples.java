package org.heapspy.query;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.heapspy.analysis.holders.Roles;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.HeapSnapshot;

/** Queries to start from. */
public final class Examples {
    public record Example(String title, String sql) {}

    private Examples() {}

    public static List<Example> ofCollections() {
        return List.of(
                new Example(
                        "Pauses by cause",
                        "select cause, count(*), sum(pauseMs) as pauseMs, max(pauseMs) as longestMs\nfrom collections group by 1 order by 3 desc"),
                new Example("The longest pauses", "select * from pauses order by durationMs desc limit 20"),
                new Example(
                        "Percentiles of each source",
                        "select source, median(durationMs), quantile_cont(durationMs, 0.99), max(durationMs)\nfrom pauses group by 1"));
    }

    public static List<Example> ofFrames() {
        return List.of(new Example("Each stream's totals", "select * from summaries"));
    }

    public static List<Example> ofObjects(HeapSnapshot heap) {
        List<Example> examples = new ArrayList<>(
                List.of(
                        new Example(
                                "The objects that retain most",
                                "select address, class, retainedBytes from objects\norder by retainedBytes desc limit 100"),
                        new Example(
                                "What is not held strongly",
                                "select strength, class, count(*), sum(bytes) as bytes from objects\nwhere strength <> 'strong' group by 1, 2 order by 4 desc")));
        JavaHeap.of(heap).ifPresent(java -> {
            examples.add(new Example(
                    "The largest collections",
                    "select owner, count(*) as entries from entries\ngroup by 1 order by 2 desc limit 100"));
            examples.add(new Example(
                    "The commonest strings",
                    "select text, count(*) as copies from \"java.lang.String\"\ngroup by 1 order by 2 desc limit 100"));
            java.classes().stream()
                    .filter(type -> type.elements() == null && !Roles.isJdk(type.name()))
                    .max(Comparator.comparingLong(
                            type -> heap.graph().classSizes().bytes(type.index())))
                    .ifPresent(type -> examples.add(new Example(
                            "The fields of the program's largest class",
                            "select * from " + Completions.written(type.name())
                                    + "\norder by retainedBytes desc limit 100")));
        });
        return examples;
    }
}
