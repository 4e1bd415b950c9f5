package org.heapspy.picture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.Dimension;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.heapspy.model.Run;
import org.heapspy.objects.ObjectsPicture;
import org.heapspy.paint.Theme;
import org.heapspy.paint.ViewOptions;
import org.heapspy.run.AnalysedRun;
import org.heapspy.sim.Lesson;
import org.heapspy.sim.SimSettings;
import org.heapspy.sim.SimSource;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Heaps;
import org.heapspy.timeline.Progress;
import org.heapspy.timeline.Timeline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavedPicturesTest {
    private static final ViewOptions OPTIONS = ViewOptions.plain(Theme.LIGHT);

    @TempDir
    Path folder;

    /** In these lessons both sides start with the same heap, but go on to fill different parts of it. */
    @ParameterizedTest
    @ValueSource(strings = {"lost-write", "generational-barrier", "premature-promotion"})
    void bothSidesOfAHandoutLayOutTheSameHeapAlike(String lesson) throws Exception {
        Slides slides = slidesOf(lesson, all -> all);
        for (Dimension size : List.of(new Dimension(620, 420), new Dimension(380, 470))) {
            assertThat(boxesOf(slides, 0, size)).isNotEmpty().isEqualTo(boxesOf(slides, 1, size));
        }
    }

    @Test
    void aHandoutHasAtMost500Steps() throws Exception {
        Path page = folder.resolve("page.html");
        slidesOf("reachability", all -> Collections.nCopies(500, all.get(0))).save(page, Progress.IGNORED);
        assertThat(page).isNotEmptyFile();

        Slides tooMany = slidesOf("reachability", all -> Collections.nCopies(501, all.get(0)));
        assertThatThrownBy(() -> tooMany.save(page, Progress.IGNORED)).hasMessageContaining("at most 500");
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 401})
    void anAnimationHasAtMost400FramesFromTheFirstToTheLast(int safepoints) throws IOException {
        Run run = Heaps.run(1);
        List<Long> shown = new ArrayList<>();
        try (AnalysedRun kept = AnalysedRun.kept(Timeline.Budget.ofBytes(Long.MAX_VALUE))) {
            kept.begin(run);
            for (int index = 0; index < safepoints; index++) {
                kept.frame(Heaps.frame(run, index, index));
            }
            var pictures = new Pictures("", kept, OPTIONS, new Dimension(8, 8), 1);
            Pictures.OfFrame noting = (frame, baseline) -> {
                shown.add(frame.safepoint().index());
                return new Picture(pictures.size(), 1, Theme.LIGHT, layout -> {});
            };
            pictures.saveAnimation(
                    kept.timeline().span(), Duration.ZERO, noting, folder.resolve("run.gif"), Progress.IGNORED);
        }

        assertThat(shown).hasSize(400).doesNotHaveDuplicates().startsWith(0L).endsWith(safepoints - 1L);
    }

    private static Slides slidesOf(String lesson, UnaryOperator<List<Slides.Step>> choose) throws SourceException {
        List<Slides.Side> sides = new ArrayList<>();
        for (SimSettings side : Lesson.named(lesson).sides()) {
            AnalysedRun run = AnalysedRun.kept(Timeline.Budget.ofBytes(Long.MAX_VALUE));
            new SimSource(side, false).run(run);
            sides.add(new Slides.Side("", run, OPTIONS));
        }
        var look = new Slides.Look(Slides.View.OBJECTS, false, false, new Dimension(1280, 720), 1);
        return new Slides("", "", sides, choose.apply(Slides.stepsOf(sides)), look);
    }

    private static List<Rectangle2D> boxesOf(Slides slides, int side, Dimension size) throws IOException {
        ObjectsPicture picture = slides.objectsOf(side, false)
                .layOut(slides.frameOf(slides.steps().get(0), side), size)
                .orElseThrow();
        return picture.objects().stream()
                .flatMap(object -> picture.boundsOf(object).stream())
                .toList();
    }
}
