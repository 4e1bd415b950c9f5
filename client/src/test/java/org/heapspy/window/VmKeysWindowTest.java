package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.Component;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JSlider;
import javax.swing.JSplitPane;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.JTextField;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.testing.UnforgivingServer;
import org.heapspy.window.heap.HeapPanel;
import org.heapspy.window.kit.Chooser;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class VmKeysWindowTest extends WindowTestBase {
    @AutoClose
    private final UnforgivingServer vm = new UnforgivingServer(8);

    VmKeysWindowTest() throws IOException {}

    @Test
    void theVmIsPausedAndResumedFromThePastWhateverHasTheFocus() {
        open(vm.address(), false);
        expectStatus("Running at #");
        eventually(() -> assertThat(text("Status")).doesNotContain("#0 "));
        press(KeyEvent.VK_HOME);
        Set<Class<?>> tried = new HashSet<>();
        tab("Tiles");
        find("Filter the tiles", JTextField.class);
        for (Component pane : focusable()) {
            if (tried.add(pane.getClass())) {
                robot.focusAndWaitForFocusGain(pane);
                press(KeyEvent.VK_F7);
                expectTense("VM paused", pane);
                press(KeyEvent.VK_F9);
                expectTense("VM running", pane);
            }
        }
        expectStatus("Looking back at #0 ");
        for (Class<?> kind : List.of(
                JTable.class, JTextField.class, JSlider.class, JSplitPane.class, JTabbedPane.class, HeapPanel.class)) {
            assertThat(tried).as(kind.getName()).anyMatch(kind::isAssignableFrom);
        }
    }

    @Test
    void theNextHitIsFoundWhateverHasTheFocus() throws IOException {
        openRecording();
        choose("At GC end");
        tab("Tiles");
        find("Filter the tiles", JTextField.class);
        Set<Class<?>> tried = new HashSet<>();
        for (Component pane : focusable()) {
            if (tried.add(pane.getClass())) {
                robot.focusAndWaitForFocusGain(pane);
                press(KeyEvent.VK_F8);
                eventually(() -> assertThat(text("Status"))
                        .as(pane.getClass().getName())
                        .contains("#" + (2 * tried.size() - 1) + " "));
            }
        }
        assertThat(tried).contains(JTextField.class);
    }

    @Test
    void aFieldKeepsItsLettersAndLetsF5Reload() throws IOException {
        openRecording();
        click("Step");
        tab("Tiles");
        robot.focusAndWaitForFocusGain(find("Filter the tiles", JTextField.class));
        press(KeyEvent.VK_I);
        robot.waitForIdle();
        assertThat(settings.isOn("inspectorShown", true)).isTrue();
        expectStatus("#1 ");
        press(KeyEvent.VK_F5);
        expectStatus("#0 ");
    }

    @Test
    void twoVmsArePausedAndResumedTogether() throws IOException {
        try (var other = new UnforgivingServer(8)) {
            show(OpenRequest.of(new SourceSpec.Server(vm.address()), new SourceSpec.Server(other.address())), false);
            expectStatus("Running at #");
            press(KeyEvent.VK_F7);
            eventually(() -> assertThat(List.of(vm.paused, other.paused)).containsOnly(true));
            press(KeyEvent.VK_F9);
            eventually(() -> assertThat(List.of(vm.paused, other.paused)).containsOnly(false));
            closeWindow();
        }
    }

    @Test
    void twoLinkedSimulationsArePausedAndResumed() {
        show(OpenRequest.of(SourceSpec.parse("sim:semispace"), SourceSpec.parse("sim:generational")), false);
        expectStatus("Playing ");
        press(KeyEvent.VK_F7);
        expectStatus("Paused ");
        press(KeyEvent.VK_F9);
        expectStatus("Playing ");
        eventually(() -> assertThat(text("Status")).doesNotContain("#0 ", "#1 "));
        assertThat(isShowing("Now", JButton.class)).isFalse();
        press(KeyEvent.VK_HOME);
        expectStatus("#0 ");
        click("Now");
        eventually(() -> assertThat(isShowing("Now", JButton.class)).isFalse());
        assertThat(text("Status")).doesNotContain("#0 ");
    }

    private void expectTense(String text, Component focus) {
        eventually(() ->
                assertThat(text("Live state")).as(focus.getClass().getName()).isEqualTo(text));
    }

    private Collection<Component> focusable() {
        robot.waitForIdle();
        return robot.finder()
                .findAll(
                        main.frame().getContentPane(),
                        component -> component.isShowing()
                                && component.isFocusable()
                                && component.isEnabled()
                                && Stream.of(
                                                JTable.class,
                                                Chooser.class,
                                                JTextField.class,
                                                JSlider.class,
                                                JSplitPane.class,
                                                JTabbedPane.class,
                                                JCheckBox.class,
                                                HeapPanel.class)
                                        .anyMatch(kind -> kind.isInstance(component)));
    }
}
