package org.heapspy.open;

import java.util.List;
import java.util.stream.Collectors;
import org.heapspy.sim.Lesson;
import org.jspecify.annotations.Nullable;

/** What the window is asked to show: one or two sources, which may be those of a lesson. */
public record OpenRequest(
        List<SourceSpec> sources, @Nullable Lesson lesson) {
    public static OpenRequest of(SourceSpec... sources) {
        return new OpenRequest(List.of(sources), null);
    }

    public static OpenRequest of(Lesson lesson) {
        return new OpenRequest(lesson.sources().stream().map(SourceSpec::parse).toList(), lesson);
    }

    public String title() {
        return sources.stream().map(SourceSpec::title).collect(Collectors.joining(" and "));
    }
}
