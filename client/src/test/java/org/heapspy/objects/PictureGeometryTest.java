package org.heapspy.objects;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Dimension;
import java.awt.Font;
import java.awt.Rectangle;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Paragraph;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.sim.Lesson;
import org.heapspy.sim.Scenario;
import org.heapspy.sim.SimSettings;
import org.heapspy.sim.SimSource;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Collected;
import org.heapspy.testing.RandomScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a class sees when a lesson is presented on a screen of 1280 by 720. */
class PictureGeometryTest {
    /** The screen without the caption and the borders, and for a pair without its heading too. */
    private static final Dimension WHOLE = new Dimension(1276, 644);

    private static final Dimension HALF = new Dimension(634, 614);
    private static final Rectangle CAPTION_OF_HALF = new Rectangle(0, 0, 614, 56);
    private static final double LEAST_PIXELS = 13.99;
    private static final ObjectView.Style PRESENTED = new ObjectView.Style(Theme.LIGHT, false, true, true, 1);

    @ParameterizedTest
    @MethodSource("org.heapspy.sim.Lesson#all")
    void everyStepOfALessonIsClear(Lesson lesson) throws SourceException {
        List<List<Frame>> sides = framesOf(lesson);
        for (int at = 0; at < sides.size(); at++) {
            SimSettings side = lesson.sides().get(at);
            List<Frame> frames = sides.get(at);
            List<CollectorState.Area> otherSide =
                    ObjectView.areasOf(sides.get(sides.size() - 1 - at).get(0));
            for (boolean graph : List.of(false, true)) {
                Map<Long, Rectangle2D> places = new HashMap<>();
                for (Frame frame : frames) {
                    Dimension size = lesson.sides().size() > 1 ? HALF : WHOLE;
                    ObjectsPicture picture = pictureOf(frame, graph, size, otherSide, PRESENTED);
                    String step = side.text() + " #" + frame.safepoint().index() + (graph ? " as a graph" : "");

                    assertThat(faultsOf(picture, size, true)).as(step).isEmpty();
                    for (int object : graph ? picture.objects() : List.<Integer>of()) {
                        Rectangle2D place = picture.boundsOf(object).orElseThrow();
                        assertThat(places.computeIfAbsent(frame.objects().identity(object), first -> place)
                                        .getBounds()
                                        .getLocation()
                                        .distance(place.getX(), place.getY()))
                                .as(
                                        "%s: how far %s has moved",
                                        step, frame.objects().name(object))
                                .isLessThan(25);
                    }
                }
            }
            assertThat(frames)
                    .allSatisfy(frame -> assertThat(captionOf(frame)).allMatch(text -> text.pixels() >= LEAST_PIXELS));
        }
    }

    @ParameterizedTest
    @MethodSource("org.heapspy.sim.collector.CollectorKind#builtIn")
    void soIsARandomScenarioOfUpToTwentyObjects(CollectorKind collector) throws SourceException {
        for (int seed = 0; seed < Integer.getInteger("seeds", 5); seed++) {
            String script = new RandomScenario(seed, 20, false).text(false);
            var settings = SimSettings.parse(
                    "sim:" + SimSettings.nameOf(collector), new Scenario("random", null, script, false));
            List<Frame> frames = Collected.from(new SimSource(settings, false)).frames;
            for (int at = seed % 5; at < frames.size(); at += 5) {
                for (boolean graph : List.of(false, true)) {
                    Dimension size = at % 2 == 0 ? HALF : WHOLE;
                    assertThat(faultsOf(pictureOf(frames.get(at), graph, size), size, false))
                            .as("seed %d #%d, graph %s", seed, at, graph)
                            .isEmpty();
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Theme.class)
    void whiteGreyAndBlackLookItAndTheDeadAreNotGivenAway(Theme theme) throws SourceException {
        Frame marking = Collected.from(
                        new SimSource(Lesson.named("lost-object").sides().get(0), false))
                .frames
                .stream()
                .filter(frame -> frame.narration().caption().contains("F is still white"))
                .findFirst()
                .orElseThrow();
        Function<Boolean, Map<String, Integer>> fills = showsGarbage -> pictureOf(
                        marking, false, HALF, List.of(), new ObjectView.Style(theme, showsGarbage, true, true, 1))
                .scene()
                .boxes()
                .values()
                .stream()
                .filter(box -> box.kind() == Scene.Kind.OBJECT)
                .collect(Collectors.toMap(box -> box.text().title(), Scene.Box::fill));

        Map<String, Integer> usual = fills.apply(false);
        assertThat(usual).containsEntry("F", 0xffffff).containsEntry("H", 0xffffff);
        assertThat(Rgb.contrast(usual.get("A"), 0)).as("black").isLessThan(1.25);
        assertThat(Rgb.contrast(usual.get("C"), 0)).as("grey").isBetween(5.0, 9.0);
        assertThat(fills.apply(true)).containsEntry("F", 0xffffff).containsEntry("H", theme.of(Meaning.GARBAGE));
    }

    @Test
    void aStudentsSourceHasItsLineNumbersAndEveryWordOfALongLine() throws SourceException {
        var settings = SimSettings.parse("sim:../docs/homework/CopyingCollector.java,script=../docs/homework/ring.gc");
        Frame copying = Collected.from(new SimSource(settings, false)).frames.stream()
                .filter(frame -> frame.narration().caption().startsWith("Copied D from 112 to 4144"))
                .findFirst()
                .orElseThrow();
        ObjectsPicture picture = pictureOf(copying, false, WHOLE);

        assertThat(faultsOf(picture, WHOLE, true)).isEmpty();
        assertThat(textsOf(picture))
                .extracting(PaintedGeometry.Text::words)
                .contains("112", "4144")
                .containsSequence("45", "m.copy(o, allocate(m, m.sizeOf(o)));");
    }

    private static List<List<Frame>> framesOf(Lesson lesson) throws SourceException {
        List<List<Frame>> sides = new ArrayList<>();
        for (SimSettings side : lesson.sides()) {
            sides.add(Collected.from(new SimSource(side, false)).frames);
        }
        return sides;
    }

    private static ObjectsPicture pictureOf(Frame frame, boolean graph, Dimension size) {
        return pictureOf(frame, graph, size, List.of(), PRESENTED);
    }

    private static ObjectsPicture pictureOf(
            Frame frame, boolean graph, Dimension size, List<CollectorState.Area> otherSide, ObjectView.Style style) {
        return new ObjectsPicture(
                new ObjectView(new HeapAnalysis(frame.objects()), graph, otherSide, style), new GraphLayout(), size, 1);
    }

    private static List<PaintedGeometry.Text> textsOf(ObjectsPicture picture) {
        var painted = new PaintedGeometry();
        picture.paint(painted, picture, 1);
        return painted.texts;
    }

    private static List<PaintedGeometry.Text> captionOf(Frame frame) {
        var painted = new PaintedGeometry();
        painted.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 24));
        Paragraph.paint(painted, frame.narration().caption(), CAPTION_OF_HALF);
        return painted.texts;
    }

    private static List<String> faultsOf(ObjectsPicture picture, Dimension size, boolean namesFields) {
        List<String> faults = new ArrayList<>();
        List<PaintedGeometry.Text> texts = textsOf(picture);
        for (PaintedGeometry.Text text : texts) {
            if (text.pixels() < LEAST_PIXELS
                    || text.words().endsWith("…")
                    || !new Rectangle(size).contains(text.ink())) {
                faults.add("small or cut: " + text);
            }
            texts.stream()
                    .filter(other -> !other.equals(text) && other.ink().intersects(text.ink()))
                    .forEach(other -> faults.add(text.words() + " overlaps " + other.words()));
        }
        Scene scene = picture.scene();
        HeapSnapshot heap = picture.snapshot();
        for (int object = 0; object < heap.graph().size(); object++) {
            Scene.Box box = scene.boxes().get(heap.identity(object));
            if (box == null
                    ? !(scene.arrangement().isGraph && heap.isOldCopy(object))
                    : !shows(texts, picture.inPixels(box.place()), box.text(), namesFields)) {
                faults.add("no box with its words: " + heap.name(object));
            }
        }
        long references = picture.objects().stream()
                .filter(object -> !heap.isOldCopy(object))
                .flatMap(object -> IntStream.range(0, heap.graph().references(object))
                        .mapToObj(field -> heap.graph().target(object, field)))
                .filter(target -> target != ObjectGraph.NONE)
                .count();
        if (scene.arrows().stream().filter(arrow -> arrow.link().field() >= 0).count() < references) {
            faults.add("arrows are missing");
        }
        scene.arrows().forEach(arrow -> check(arrow, picture, texts, new Rectangle(size), faults));
        return faults;
    }

    private static boolean shows(
            List<PaintedGeometry.Text> texts, Rectangle2D box, BoxText words, boolean namesFields) {
        List<String> inside = texts.stream()
                .filter(text -> box.contains(text.ink()))
                .map(PaintedGeometry.Text::words)
                .toList();
        return inside.contains(words.title()) && (!namesFields || inside.containsAll(words.fields()));
    }

    private static void check(
            Scene.Arrow arrow,
            ObjectsPicture picture,
            List<PaintedGeometry.Text> texts,
            Rectangle screen,
            List<String> faults) {
        Scene scene = picture.scene();
        Scene.Box from = scene.boxes().get(arrow.link().from());
        List<Point2D> corners = arrow.corners();
        if (!grown(
                                arrow.link().field() < 0
                                        ? from.place()
                                        : from.cell(arrow.link().field()),
                                0.5)
                        .contains(corners.get(0))
                || !grown(scene.boxes().get(arrow.link().to()).place(), 0.5)
                        .contains(corners.get(corners.size() - 1))) {
            faults.add(arrow.link() + " does not lead from its field to its target");
        }
        for (int at = 1; at < corners.size(); at++) {
            var line = new Line2D.Double(corners.get(at - 1), corners.get(at));
            Rectangle2D onScreen = grown(picture.inPixels(line.getBounds2D()), 1);
            scene.boxes().values().stream()
                    .filter(box -> line.intersects(grown(box.place(), -0.5)))
                    .forEach(box -> faults.add(
                            arrow.link() + " passes through " + box.text().title()));
            texts.stream()
                    .filter(text -> text.ink().intersects(onScreen))
                    .forEach(text -> faults.add(arrow.link() + " strikes out " + text.words()));
            if (!screen.contains(onScreen)) {
                faults.add(arrow.link() + " leaves the picture");
            }
        }
    }

    private static Rectangle2D grown(Rectangle2D box, double by) {
        return new Rectangle2D.Double(
                box.getX() - by, box.getY() - by, box.getWidth() + 2 * by, box.getHeight() + 2 * by);
    }
}
