package org.heapspy.picture;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import java.awt.Dimension;
import java.awt.Rectangle;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.export.Json;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.objects.ObjectView;
import org.heapspy.objects.ObjectsPicture;
import org.heapspy.paint.Theme;
import org.heapspy.text.ObjectText;
import org.heapspy.text.Printable;
import org.heapspy.timeline.Progress;

/**
 * A web page that steps through slides. Its script only displays pictures painted here. Consecutive pictures are mostly
 * the same, so each distinct SVG tag is stored once, and a picture is a list of tag numbers.
 */
final class LessonPage {
    private static final int MOST_BYTES = 2_000_000;
    private static final Dimension WHOLE = new Dimension(900, 490);
    private static final Dimension HALF = new Dimension(620, 420);
    private static final Dimension PHONE = new Dimension(380, 470);
    private static final Pattern TAG_START = Pattern.compile("(?=<)");

    /** An object that can be picked. */
    record Target(String name, int x, int y, int width, int height) {}

    record Figure(int[] tags, List<Target> targets) {}

    /** {@code survivors} is empty unless the step answers a prediction. */
    record Scene(
            String caption,
            int line,
            CollectorState.Prompt prompt,
            List<String> survivors,
            Figure wide,
            Figure narrow) {}

    record Column(String heading, List<String> code, List<Scene> scenes) {}

    /** Each step holds the index of every column's scene. */
    record Data(List<Column> columns, List<Integer> numbers, List<int[]> steps, List<String> tags) {}

    private final Slides slides;
    private final Map<String, Integer> tags = new LinkedHashMap<>();
    private long bytes;

    LessonPage(Slides slides) {
        this.slides = slides;
    }

    String html(Progress progress) throws IOException {
        List<Column> columns = new ArrayList<>();
        List<int[]> steps = slides.steps().stream()
                .map(step -> new int[slides.sides().size()])
                .toList();
        for (int side = 0; side < slides.sides().size(); side++) {
            columns.add(columnOf(side, steps, progress));
        }
        var json = new StringWriter();
        try (JsonGenerator out = Json.lines(json)) {
            out.writeObject(new Data(
                    columns,
                    slides.steps().stream().map(Slides.Step::number).toList(),
                    steps,
                    List.copyOf(tags.keySet())));
        }
        Theme theme = slides.theme();
        String page = Templates.fill(
                "lesson.html",
                Map.of(
                        "title", Printable.line(slides.title()),
                        "subject", Printable.line(slides.subject()),
                        "showsTitle", slides.look().showsTitle(),
                        "colours",
                                Map.of(
                                                "canvas",
                                                theme.canvas,
                                                "chrome",
                                                theme.chrome,
                                                "text",
                                                theme.text,
                                                "quiet",
                                                theme.quiet,
                                                "line",
                                                theme.line,
                                                "accent",
                                                theme.accent,
                                                "caution",
                                                theme.caution)
                                        .entrySet()
                                        .stream()
                                        .map(colour -> "--%s: #%06x;".formatted(colour.getKey(), colour.getValue()))
                                        .sorted()
                                        .collect(Collectors.joining(" ")),
                        // Escape "<", so that no text can close the script element.
                        "data", json.toString().replace("<", "\\u003c")));
        requireRoom(page.length());
        return page;
    }

    private Column columnOf(int side, List<int[]> steps, Progress progress) throws IOException {
        Slides.Side shown = slides.sides().get(side);
        ObjectFrames objects = slides.objectsOf(side, false);
        List<Scene> scenes = new ArrayList<>();
        List<String> code = List.of();
        for (int at = 0; at < steps.size(); at++) {
            progress.reached(
                    (side + (double) at / steps.size()) / slides.sides().size());
            Slides.Step step = slides.steps().get(at);
            if (at == 0
                    || !step.positions()
                            .get(side)
                            .equals(slides.steps().get(at - 1).positions().get(side))) {
                Frame frame = slides.frameOf(step, side);
                Optional<CollectorState> state =
                        Optional.ofNullable(frame.objects()).flatMap(HeapSnapshot::collector);
                CollectorState.Prompt prompt = ObjectView.promptOf(frame.objects());
                code = state.filter(known -> slides.look().showsCode())
                        .map(CollectorState::code)
                        .orElse(List.of());
                scenes.add(new Scene(
                        slides.look().view() == Slides.View.TILES
                                ? ""
                                : objects.captionOf(frame).map(Printable::line).orElse(""),
                        state.map(CollectorState::codeLine).orElse(-1),
                        prompt,
                        prompt == CollectorState.Prompt.ANSWER ? namesIn(requireNonNull(frame.objects())) : List.of(),
                        figureOf(shown, objects, frame, slides.sides().size() > 1 ? HALF : WHOLE),
                        figureOf(shown, objects, frame, PHONE)));
            }
            steps.get(at)[side] = scenes.size() - 1;
        }
        return new Column(
                Printable.line(shown.heading()),
                code.stream().map(Printable::text).toList(),
                scenes);
    }

    private Figure figureOf(Slides.Side side, ObjectFrames frames, Frame frame, Dimension size) throws IOException {
        ObjectsPicture objects = slides.look().view() == Slides.View.TILES
                ? null
                : frames.layOut(frame, size).orElse(null);
        String svg = new Picture(size, 1, slides.theme(), layout -> {
                    if (objects == null) {
                        slides.drawTiles(side, frame, layout);
                    } else {
                        objects.paint(layout.g, objects, 1);
                    }
                })
                .svg();
        int[] numbers = TAG_START
                .splitAsStream(svg.substring(svg.indexOf("<svg")).replaceAll("\\n\\s*", " "))
                .mapToInt(this::numberOf)
                .toArray();
        bytes += 3L * numbers.length;
        requireRoom(bytes);
        return new Figure(
                numbers,
                objects == null || ObjectView.promptOf(frame.objects()) != CollectorState.Prompt.PREDICT
                        ? List.of()
                        : objects.objects().stream()
                                .filter(object -> !objects.snapshot().isOldCopy(object))
                                .map(object -> targetOf(objects, object))
                                .toList());
    }

    private int numberOf(String tag) {
        bytes += tags.containsKey(tag) ? 0 : tag.length();
        return tags.computeIfAbsent(tag, first -> tags.size());
    }

    private static Target targetOf(ObjectsPicture picture, int object) {
        Rectangle box = picture.boundsOf(object).orElseThrow().getBounds();
        return new Target(ObjectText.brief(picture.snapshot(), object), box.x, box.y, box.width, box.height);
    }

    private static List<String> namesIn(HeapSnapshot heap) {
        return IntStream.range(0, heap.graph().size())
                .mapToObj(object -> ObjectText.brief(heap, object))
                .toList();
    }

    private static void requireRoom(long bytes) throws IOException {
        if (bytes > MOST_BYTES) {
            throw new IOException("the page would be larger than 2 MB. Choose fewer steps");
        }
    }
}
