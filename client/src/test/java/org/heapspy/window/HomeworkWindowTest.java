package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.swing.JTextArea;
import org.assertj.swing.edt.GuiActionRunner;
import org.junit.jupiter.api.Test;

class HomeworkWindowTest extends WindowTestBase {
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
