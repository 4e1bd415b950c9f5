package org.heapspy.open;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.heapspy.sim.Lesson;
import org.jspecify.annotations.Nullable;

/** What the window is asked to show: one or two sources, which may be those of a lesson. */
public record OpenRequest(
        List<SourceSpec> sources, @Nullable LessonText lesson) {
    public static OpenRequest of(SourceSpec... sources) {
        return new OpenRequest(List.of(sources), null);
    }

    public static OpenRequest of(Lesson lesson) {
        return new OpenRequest(
                lesson.sources().stream().map(SourceSpec::parse).toList(),
                new LessonText(lesson.title(), lesson.watch()));
    }

    /** Throws {@link IllegalArgumentException}, with the valid names, if there is no such lesson. */
    public static OpenRequest ofLesson(String name) {
        return of(Lesson.named(name));
    }

    public static List<OpenRequest> lessons() {
        return Arrays.stream(Lesson.values()).map(OpenRequest::of).toList();
    }

    public String title() {
        return lesson != null
                ? lesson.title()
                : sources.stream().map(SourceSpec::title).collect(Collectors.joining(" and "));
    }
}
