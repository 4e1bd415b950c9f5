package org.heapspy.open;

import java.util.List;
import java.util.stream.Collectors;
import org.heapspy.sim.Lesson;
import org.jspecify.annotations.Nullable;

/** What the window is asked to show: one or two sources, which may be those of a lesson. */
public record Programme(List<SourceSpec> sources, @Nullable Lesson lesson) {
    public static Programme of(SourceSpec... sources) {
        return new Programme(List.of(sources), null);
    }

    public static Programme of(Lesson lesson) {
        return new Programme(lesson.sources().stream().map(SourceSpec::parse).toList(), lesson);
    }

    public String title() {
        return sources.stream().map(SourceSpec::title).collect(Collectors.joining(" and "));
    }
}
