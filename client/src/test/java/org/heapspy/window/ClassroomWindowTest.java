package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.Component;
import java.awt.Point;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import javax.swing.AbstractButton;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JTextField;
import org.assertj.swing.edt.GuiActionRunner;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.sim.Lesson;
import org.heapspy.testing.Samples;
import org.heapspy.testing.UnforgivingServer;
import org.heapspy.text.ScoreFigure;
import org.heapspy.window.classroom.CaptionBar;
import org.heapspy.window.time.TimelineStrip;
import org.junit.jupiter.api.Test;

class ClassroomWindowTest extends WindowTestBase {
    private static final String FIRST = "First side";
    private static final String SECOND = "Second side";

    @Test
    void aLessonHasAThumbnailAndOpensInOneClickWithACaption() {
        open(null, false);
        JComponent thumbnail = find("Thumbnail of Mark-sweep", JComponent.class);
        eventually(() -> assertThat(IntStream.range(0, 120)
                        .map(x -> pixel(thumbnail, new Point(x, 6 + x % 9)))
                        .distinct()
                        .count())
                .isGreaterThan(1));
        // The list of JVMs above may move the card from under the mouse.
        AbstractButton card = find("Mark-sweep", AbstractButton.class);
        GuiActionRunner.execute(() -> card.doClick(0));
        expect("What to watch", Lesson.named("mark-sweep").watch());
        eventually(() -> assertThat(caption(FIRST)).contains("Which will survive?"));
    }

    @Test
    void aLessonLeadsToTheNextAndTheLastToNone() {
        List<Lesson> course = Lesson.all();
        show(OpenRequest.of(course.get(course.size() - 2)), true);
        click("Next lesson");

        expect("What to watch", course.get(course.size() - 1).watch());
        assertThat(isShowing("Next lesson", AbstractButton.class)).isFalse();
    }

    @Test
    void aSimulationStepsByCollectionByPhaseAndByObject() {
        open("sim:semispace,heap=16k", true);
        expect("Heap note", "Paused before");
        stepTo("#0 · Allocation");
        pick("Step by", "By collection");
        click("Step");
        expectStatus("Paused before GC 0");
        pick("Step by", "By object");
        stepTo("#2 · Roots");
        stepTo("#3 · Collector step");
        assertThat(caption(FIRST)).startsWith("Scanned object ");
        pick("Step by", "By phase");
        stepTo("#4 · Scan");
        click("Step");
        expectStatus("Paused after GC 0 · full");
        expect("Score: Collections", "1");
    }

    @Test
    void stepsDoNotWaitForTheSimulationsSpeed() {
        open("sim:semispace,heap=16k", true);
        expect("Heap note", "Paused before");
        IntStream.range(0, 3).forEach(i -> choose("Slower"));
        expect("Speed text", "1/8×");
        JButton step = find("Step", JButton.class);
        GuiActionRunner.execute(() -> IntStream.range(0, 200).forEach(i -> step.doClick(0)));
        expectStatus("Paused at #199 ");
    }

    @Test
    void theDialogRefusesABadOptionWithTheValidChoicesAndRunsAGoodOne() {
        open(null, false);
        click("Set up a simulation…");
        JTextField tenure = find("Tenure", JTextField.class);
        GuiActionRunner.execute(() -> tenure.setText("99"));
        expectText("Outcome", "tenure must be a whole number from 1 to 15");
        assertThat(onSwing(find("Run the simulation", JButton.class)::isEnabled))
                .isFalse();
        GuiActionRunner.execute(() -> tenure.setText("2"));
        JComboBox<?> workload = find("Workload", JComboBox.class);
        GuiActionRunner.execute(() -> workload.setSelectedItem("queue"));
        click("Run the simulation");
        expect("Source", "sim:generational,workload=queue,tenure=2");
        expect("Run: Tenuring age", "2");
    }

    @Test
    void twoSimulationsLineUpByAllocationAndStopWhereOneRunsOutOfMemory() {
        show(new OpenRequest(OpenRequest.ofLesson("fragmentation").lesson().atScale(), null), true);
        expectStatus("Paused at #0 ");
        IntStream.range(0, 6).forEach(i -> choose("Faster"));
        click("Pause or play");
        expectStatus(" · Out of memory");
        eventually(() -> assertThat(text("Status")).startsWith("Ended"));
        assertThat(caption(FIRST)).containsIgnoringCase("out of memory");
        eventually(() -> assertThat(kilobytesAllocated(SECOND))
                .isStrictlyBetween(kilobytesAllocated(FIRST), kilobytesAllocated(FIRST) + 1));
        eventually(() -> assertThat(score(FIRST, "Moved")).isEqualTo("0 B"));
        assertThat(score(SECOND, "Moved")).endsWith(" KB");
        assertThat(ScoreFigure.ALL)
                .allSatisfy(figure -> assertThat(score(FIRST, figure.name()) + score(SECOND, figure.name()))
                        .doesNotContain("▾"));

        TimelineStrip strip = in(SECOND, "Timeline", TimelineStrip.class);
        drag(strip, new Point(20, 10), new Point(30, 10));
        eventually(() -> assertThat(score(FIRST, "Collections")).isEqualTo("0"));
        eventually(() -> assertThat(score(SECOND, "Allocated")).isEqualTo(score(FIRST, "Allocated")));
        String before = score(FIRST, "Allocated");
        click("Step");
        eventually(() -> assertThat(score(FIRST, "Allocated")).isNotEqualTo(before));
        click("Step back");
        eventually(() -> assertThat(score(SECOND, "Allocated")).isEqualTo(before));
    }

    @Test
    void theScoreboardMarksTheLowerFigureWhileBothSimulationsRun() {
        show(
                new OpenRequest(
                        List.of(
                                SourceSpec.parse("sim:mark-sweep,heap=16k"),
                                SourceSpec.parse("sim:semispace,heap=16k")),
                        null),
                true);
        expectStatus("Paused at #0 ");
        IntStream.range(0, 6).forEach(i -> choose("Faster"));
        click("Pause or play");

        eventually(() -> assertThat(score(FIRST, "Moved")).isEqualTo("0 B ▾"));
        assertThat(score(SECOND, "Moved")).endsWith("B");
    }

    @Test
    void anyTwoSourcesShareTheControlsAndEitherCanBeTheActiveOne() throws IOException {
        openRecording();
        choose("Any source…");
        answer(Samples.copy("quirks.wire", folder).toString());
        find(SECOND, SessionPanel.class);
        click("Step");
        click("Step");
        expectStatus("#2 ");
        robot.click(in(SECOND, "Side title", JLabel.class));
        expect("Source", "quirks.wire");
        expectStatus("#2 ");
        click("Latest safepoint");
        expectStatus("#11 ");
        choose("Other side");
        expectStatus("#39 ");
        choose("Close this side");
        expect("Source", "quirks.wire");
        assertThat(isShowing(SECOND, SessionPanel.class)).isFalse();
    }

    @Test
    void twoVmsAreSteppedTogetherAndBothLeftRunning() throws IOException {
        try (var one = new UnforgivingServer(8);
                var other = new UnforgivingServer(8)) {
            show(OpenRequest.of(new SourceSpec.Server(one.address()), new SourceSpec.Server(other.address())), true);
            expectStatus("Paused at #0 ");
            eventually(() -> assertThat(other.paused).isTrue());
            click("Step");
            expectStatus("Paused at #1 ");
            choose("Other side");
            expect("Source", other.address().toString());
            expectStatus("Paused at #1 ");
            choose("Close the source");
            one.assertLeftRunning();
            other.assertLeftRunning();
        }
    }

    private void stepTo(String status) {
        click("Step");
        expectStatus("Paused at " + status);
    }

    private double kilobytesAllocated(String side) {
        return Double.parseDouble(score(side, "Allocated").replace(" KB", ""));
    }

    private String caption(String side) {
        return onSwing(in(side, "Caption", CaptionBar.class).getAccessibleContext()::getAccessibleDescription);
    }

    private String score(String side, String measure) {
        return onSwing(in(side, "Score: " + measure, JLabel.class)::getText);
    }

    private <C extends Component> C in(String side, String name, Class<C> type) {
        return robot.finder().findByName(find(side, SessionPanel.class), name, type);
    }
}
