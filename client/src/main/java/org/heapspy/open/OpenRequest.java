package org.heapspy.open;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.heapspy.sim.Lesson;
import org.heapspy.sim.Scenario;
import org.heapspy.sim.SimSettings;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.sim.script.Script;
import org.heapspy.sim.script.ScriptException;
import org.heapspy.source.SourceException;
import org.jspecify.annotations.Nullable;

/** What the window is asked to show: one or two sources, which may be those of a lesson. */
public record OpenRequest(
        List<SourceSpec> sources, @Nullable LessonText lesson) {
    public static OpenRequest of(SourceSpec... sources) {
        return new OpenRequest(List.of(sources), null);
    }

    public static OpenRequest of(Lesson lesson) {
        return new OpenRequest(
                specsOf(lesson.sides()),
                new LessonText(
                        lesson.title(), lesson.watch(), lesson.about(), specsOf(lesson.atScale()), lesson.text()));
    }

    private static boolean isLessonFile(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(Lesson.EXTENSION);
    }

    /**
     * Opens a lesson by name or by file. Throws {@link IllegalArgumentException}, with a message for the user, if the
     * lesson is missing or invalid.
     */
    public static OpenRequest ofLesson(String name) {
        try {
            return of(isLessonFile(name) ? Lesson.read(Path.of(name)) : Lesson.named(name));
        } catch (SourceException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** Opens a scenario file under the mark-sweep collector. Empty if the file is not a scenario. */
    public static Optional<OpenRequest> ofScenario(Path file) {
        var scenario = new Scenario(String.valueOf(file.getFileName()), file, null, false);
        try {
            Script.parse(scenario.read());
        } catch (SourceException | ScriptException notOne) {
            return Optional.empty();
        }
        return Optional.of(underMarkSweep(file));
    }

    public static OpenRequest underMarkSweep(Path scenario) {
        String text = SimSettings.PREFIX + SimSettings.nameOf(CollectorKind.MARK_SWEEP);
        return of(new SourceSpec.Simulated(
                text,
                SimSettings.parse(text, new Scenario(String.valueOf(scenario.getFileName()), scenario, null, false))));
    }

    /** If the only source is a lesson file, returns that lesson. Otherwise returns this request. */
    public OpenRequest resolved() {
        return sources.size() == 1 && sources.get(0) instanceof SourceSpec.File file && isLessonFile(file.text())
                ? ofLesson(file.text())
                : this;
    }

    private static List<SourceSpec> specsOf(List<SimSettings> sides) {
        return sides.stream()
                .<SourceSpec>map(side -> new SourceSpec.Simulated(side.text(), side))
                .toList();
    }

    public static List<OpenRequest> lessons() {
        return Lesson.all().stream().map(OpenRequest::of).toList();
    }

    public String title() {
        return lesson != null
                ? lesson.title()
                : sources.stream().map(SourceSpec::title).collect(Collectors.joining(" and "));
    }

    /** The next lesson in the course. Empty after the last lesson, and for a user's own lesson. */
    public static Optional<OpenRequest> lessonAfter(LessonText shown) {
        return Lesson.all().stream()
                .dropWhile(lesson -> !lesson.text().equals(shown.file()))
                .skip(1)
                .findFirst()
                .map(OpenRequest::of);
    }
}
