package org.heapspy.sim;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.heapspy.model.Frame;
import org.heapspy.sim.script.ScriptException;
import org.heapspy.source.SourceException;

/**
 * One or two simulations that show one thing, read from a text file.
 *
 * @param about extra search keywords
 * @param text the content of the lesson's file
 * @param atScale the same subject under a workload, or empty
 */
public record Lesson(
        String name,
        String title,
        String watch,
        String about,
        List<SimSettings> sides,
        List<SimSettings> atScale,
        String text) {
    public static final String EXTENSION = ".lesson";

    private static final List<Lesson> BUNDLED =
            resource("index.txt").lines().map(Lesson::bundled).toList();

    public static List<Lesson> all() {
        return BUNDLED;
    }

    /** Finds a bundled lesson. For an unknown name, the exception lists the valid ones. */
    public static Lesson named(String name) {
        return BUNDLED.stream()
                .filter(lesson -> lesson.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no lesson '" + name + "'. Choose from: "
                        + BUNDLED.stream().map(Lesson::name).collect(Collectors.joining(", "))
                        + ", or a file that ends in " + EXTENSION + "."));
    }

    public static Lesson read(Path file) throws SourceException {
        try {
            return new LessonParser(String.valueOf(file.getFileName())).parse(Scenario.readText(file));
        } catch (ScriptException e) {
            throw e.in(file.toString());
        }
    }

    /**
     * Runs the first simulation on the calling thread, and picks a frame in which the collector is likely to be
     * working.
     */
    public Optional<Frame> previewFrame() throws SourceException {
        List<Frame> frames = new ArrayList<>();
        try (var source = new SimSource(sides.get(0), false)) {
            source.run(frames::add);
        }
        return frames.stream().skip(frames.size() * 2L / 5).findFirst();
    }

    private static Lesson bundled(String name) {
        try {
            return new LessonParser(name).parse(resource(name + EXTENSION));
        } catch (ScriptException e) {
            throw new IllegalStateException(e.in(name));
        }
    }

    private static String resource(String name) {
        return Scenario.resource("lessons/" + name);
    }
}
