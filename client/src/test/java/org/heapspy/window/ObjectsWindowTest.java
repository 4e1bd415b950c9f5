package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.Point;
import java.awt.event.KeyEvent;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JLabel;
import javax.swing.JTextArea;
import org.assertj.swing.edt.GuiActionRunner;
import org.heapspy.objects.ObjectsPicture;
import org.heapspy.open.OpenRequest;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Theme;
import org.heapspy.window.classroom.CaptionBar;
import org.heapspy.window.objects.ObjectsCanvas;
import org.junit.jupiter.api.Test;

class ObjectsWindowTest extends WindowTestBase {
    @Test
    void aSelectedObjectSaysWhyItIsAliveAndIsFollowedWhenItMoves() throws IOException {
        open(
                "sim:semispace,script="
                        + Files.writeString(
                                folder.resolve("a.gc"), "new X\nnew A\nnew B\nroot r = A\nA.next = B\ngc\n"),
                false);
        expectStatus("#0 ");
        choose("Inspector");
        IntStream.range(0, 4).forEach(step -> press(KeyEvent.VK_PAGE_DOWN));
        expectStatus("#4 ");

        clickObject("B");
        expectAnswer("B is alive: root r › A.next. It retains 32 B in 1 object.");
        expect("Object: Address", "0x40000040");
        press(KeyEvent.VK_END);
        expect("Object: Address", "0x40001020");
        click("› A.next");
        expect("Object: Retains", "64 B in 2 objects");
        assertThat(pixel(canvas(), above("A"))).isEqualTo(Theme.DARK.of(Meaning.USED));
    }

    @Test
    void garbageSaysWhyItsCollectorStillHoldsItAndKeepsItsPlaceInTheGraph() throws IOException {
        open(
                "sim:refcount,script="
                        + Files.writeString(
                                folder.resolve("a.gc"),
                                "new A\nroot r = A\nnew B\nA.next = B\nB.next = A\nroot r = null\n"),
                false);
        click("Show Graph");
        IntStream.range(0, 4).forEach(step -> click("Step"));
        expectStatus("#4 ");
        clickObject("B");
        expectAnswer("B is alive");
        Point place = centreOf("B");

        click("Step");

        expectAnswer("B is garbage. Other garbage points to it, so its reference count is 1 and not 0.");
        assertThat(centreOf("B")).isEqualTo(place);
    }

    @Test
    void duringATraceADeadObjectIsWhiteUntilTheUserAsksWhatIsDead() {
        show(OpenRequest.ofLesson("mark-sweep"), false);
        expectStatus("#0 ");
        IntStream.range(0, 3).forEach(step -> press(KeyEvent.VK_PAGE_DOWN));
        expectStatus("#3 ");
        eventually(() -> assertThat(pixel(canvas(), above("B"))).isEqualTo(0xffffff));

        choose("Always show what is dead");

        eventually(() -> assertThat(pixel(canvas(), above("B"))).isEqualTo(Theme.DARK.of(Meaning.GARBAGE)));
    }

    @Test
    void theClassPredictsAndThenSeesTheAnswer() {
        show(OpenRequest.ofLesson("mark-compact"), false);
        expectAnswer("Click each object");
        eventually(() -> assertThat(pixel(canvas(), above("B")))
                .as("garbage is not given away")
                .isEqualTo(Theme.DARK.of(Meaning.USED)));

        clickObject("A");
        clickObject("B");
        expectAnswer("Picked: 2.");
        press(KeyEvent.VK_END);
        expectStatus("Ended");
        press(KeyEvent.VK_PAGE_UP);

        expectAnswer("1 of 2 picks survived. Picked, but freed: B. Not picked: C, D, F, H, I, K.");
    }

    @Test
    void theEditorRunsWhatIsTypedAndPointsAtAFaultyLine() {
        open(null, false);
        choose("Write a scenario");
        JTextArea editor = find("Scenario", JTextArea.class);
        eventually(() -> assertThat(names()).containsExactly("C"));

        GuiActionRunner.execute(() -> editor.setText("new P\nnew Q\nP.f = Z"));
        expectText("Fault in the scenario", "Line 3: There is no object Z");
        GuiActionRunner.execute(() -> editor.setText("new P\nnew Q\nP.f = Q"));

        eventually(() -> assertThat(names()).containsExactly("P", "Q"));
        eventually(() -> assertThat(
                        onSwing(() -> Stream.of(editor.getHighlighter().getHighlights())
                                .map(lit -> lit.getStartOffset())
                                .toList()))
                .containsExactly(12));
    }

    @Test
    void aTileOfALargeHeapOpensIntoItsObjectsInThePastToo() {
        open("sim:mark-sweep,heap=1m", true);
        IntStream.range(0, 3).forEach(step -> click("Step"));
        expectStatus("Paused at #2 ");
        click("Step back");
        clickTile("Heap", 10);

        choose("Open the tile into objects");

        eventually(() -> {
            ObjectsPicture picture = onSwing(canvas()::picture).orElseThrow(AssertionError::new);
            assertThat(picture.objects().get(0))
                    .isEqualTo(picture.snapshot().graph().at(0x4000_0000L + 10 * 512));
        });
        tab("Objects");
        expectRow("Table of objects", "Node 51", "root r96");
        tab("Classes");
        expectRow("Table of classes", "Node");
    }

    @Test
    void presentingLeavesThePictureAndTheCaptionAndAClickerSteps() {
        show(OpenRequest.ofLesson("semispace"), false);
        expectAnswer("Click each object");

        press(KeyEvent.VK_F11);
        eventually(() -> assertThat(isShowing("Status", JLabel.class)).isFalse());
        choose("Step, for a clicker");

        eventually(() -> assertThat(
                        onSwing(find("Caption", CaptionBar.class).getAccessibleContext()::getAccessibleDescription))
                .contains("will be copied"));
        choose("Present, or stop presenting");
        expectStatus("before GC 0");
    }

    private ObjectsCanvas canvas() {
        return find("Objects", ObjectsCanvas.class);
    }

    private List<String> names() {
        return onSwing(canvas()::picture).stream()
                .flatMap(picture -> picture.objects().stream().map(picture.snapshot()::name))
                .toList();
    }

    private Point centreOf(String name) {
        eventually(() -> assertThat(names()).contains(name));
        ObjectsPicture picture = onSwing(canvas()::picture).orElseThrow();
        return centreOf(picture, picture.objects().get(names().indexOf(name)));
    }

    static Point centreOf(ObjectsPicture picture, int object) {
        Rectangle2D box = picture.boundsOf(object).orElseThrow();
        return new Point((int) box.getCenterX(), (int) box.getCenterY());
    }

    /** A point of the box with no text on it. */
    private Point above(String name) {
        Point centre = centreOf(name);
        return new Point(centre.x + 18, centre.y - 12);
    }

    private void clickObject(String name) {
        robot.waitForIdle();
        robot.click(canvas(), centreOf(name));
    }

    private void expectAnswer(String part) {
        eventually(() -> assertThat(onSwing(canvas().getAccessibleContext()::getAccessibleDescription))
                .contains(part));
    }
}
