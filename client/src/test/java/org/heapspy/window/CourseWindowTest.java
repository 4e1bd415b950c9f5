package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.event.ActionEvent;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.assertj.swing.core.NameMatcher;
import org.assertj.swing.edt.GuiActionRunner;
import org.assertj.swing.finder.JOptionPaneFinder;
import org.heapspy.open.OpenRequest;
import org.heapspy.testing.Waiting;
import org.heapspy.window.objects.ObjectsCanvas;
import org.junit.jupiter.api.Test;

class CourseWindowTest extends WindowTestBase {
    @Test
    void thePaletteFindsALessonByItsSubjectAndPageDownAtItsEndGoesOnToTheNext() {
        show(OpenRequest.ofLesson("reachability"), false);
        expectStatus("#0 ");
        choose("Find a command…");
        JTextField field = find("Command", JTextField.class);
        GuiActionRunner.execute(() -> field.setText("cheney"));
        assertThat(onSwing(() -> String.valueOf(find("Commands", JList.class).getSelectedValue())))
                .startsWith("Semispace");
        GuiActionRunner.execute(() -> field.getActionMap().get("ENTER").actionPerformed(new ActionEvent(field, 0, "")));
        expect("What to watch", "The grey copies are the queue");
        expectStatus("#0 ");

        click("Latest safepoint");
        expectStatus("#13 ");
        press(KeyEvent.VK_PAGE_DOWN);

        expect("What to watch", "Each object goes with its last reference.");
    }

    @Test
    void aPairIsHeadedInWordsAndItsStepsAreHandedOut() throws IOException {
        show(OpenRequest.ofLesson("lost-write"), false);
        expectStatus("#0 ");
        assertThat(onSwing(() -> Stream.of(find("First side", JPanel.class).getComponents())
                        .filter(JLabel.class::isInstance)
                        .map(label -> ((JLabel) label).getText())
                        .toList()))
                .containsExactly("Concurrent copying, no barrier · #0");
        eventually(() -> assertThat(onSwing(
                        () -> robot.finder().findAll(new NameMatcher("Objects", ObjectsCanvas.class, true)).stream()
                                .flatMap(side -> ((ObjectsCanvas) side).picture().stream())
                                .map(picture ->
                                        picture.boundsOf(1).orElseThrow().getWidth())
                                .toList()))
                .as("a box on each side")
                .hasSize(2)
                .satisfies(widths -> assertThat(widths.get(0)).isCloseTo(widths.get(1), within(1.0))));
        click("Latest safepoint");
        expectStatus("Lost object");

        choose("With the pseudocode");
        choose("As a page for a browser…");
        Path page = saveAs("lost-write.html");

        expect("Notice", "Saved");
        assertThat(page)
                .content()
                .contains("The lost write", "The write to B.next is lost", "self-healing")
                .doesNotContain("read(o, field)");
    }

    @Test
    void numberedPicturesAskBeforeTheyReplaceAFile() throws IOException {
        Path earlier = Files.writeString(folder.resolve("step-01.svg"), "mine");
        show(OpenRequest.ofLesson("reachability"), false);
        expectStatus("#0 ");

        choose("As numbered SVG files…");
        saveAs("step.svg");

        JOptionPaneFinder.findOptionPane()
                .withTimeout(Waiting.patience().toMillis())
                .using(robot)
                .requireMessage("Replace step-01.svg?")
                .noButton()
                .click();
        awaitWork();
        assertThat(earlier).hasContent("mine");
        assertThat(folder.resolve("step-00.svg")).doesNotExist();
    }

    @Test
    void atScaleALessonOpensOnTheTilesOfItsSubject() {
        show(OpenRequest.ofLesson("concurrent-copying"), false);
        expectStatus("#0 ");

        click("See it at scale");

        expectLegend("Heap", "Regular");
    }

    @Test
    void theEditorOffersTheCollectors() {
        show(OpenRequest.ofLesson("reachability"), false);
        expectStatus("#0 ");
        choose("Write a scenario");
        JComboBox<?> collectors = find("Collectors", JComboBox.class);
        int brooks = onSwing(
                () -> ((DefaultComboBoxModel<?>) collectors.getModel()).getIndexOf("concurrent,barrier=brooks"));

        GuiActionRunner.execute(() -> collectors.setSelectedIndex(brooks));

        expect("Source", "sim:concurrent,barrier=brooks");
    }

    @Test
    void theEditorComesBackWithWhatWasTypedAndCanUndoIt() {
        open(null, false);
        choose("Write a scenario");
        JTextArea editor = find("Scenario", JTextArea.class);
        expectStatus("Ended at #17 ");
        GuiActionRunner.execute(() -> editor.append("new Mine"));
        expectStatus("Ended at #18 ");

        click("Close the editor");
        choose("Write a scenario");

        expectText("Scenario", "new Mine");
        eventually(() -> assertThat(onSwing(editor::isFocusOwner)).isTrue());
        press(KeyEvent.VK_Z, InputEvent.CTRL_DOWN_MASK);
        expectStatus("Ended at #17 ");
    }

    @Test
    void askingForTheEditorKeepsTheFileThatItShows() throws IOException {
        open("sim:semispace,script=" + Files.writeString(folder.resolve("a.gc"), "new Mine\n"), false);
        expectText("Scenario", "new Mine");

        choose("Write a scenario");

        assertThat(onSwing(() -> find("Scenario", JTextArea.class, true).getText()))
                .isEqualTo("new Mine\n");
    }

    @Test
    void theDialogKeepsAStudentsCollector() {
        String source = "sim:" + Path.of("../docs/homework/CopyingCollector.java");
        open(source, true);
        expectStatus("Paused");

        choose("Set up a simulation…");

        expectText("Outcome", "heapspy " + source);
        click("Run the simulation");
    }
}
