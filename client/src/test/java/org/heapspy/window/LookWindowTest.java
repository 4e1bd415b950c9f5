package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.Container;
import java.awt.Rectangle;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JSpinner;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.JTextField;
import javax.swing.JViewport;
import org.assertj.swing.edt.GuiActionRunner;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.window.heap.TileCanvas;
import org.heapspy.window.kit.PaintedComponent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for the window as a whole. */
class LookWindowTest extends WindowTestBase {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "sim:generational",
                "hotspot/g1-regions-jdk25.log.gz",
                "ailments/crowded-g1-jdk17.log.gz",
                "tuningfork/genms-3.1.1.trace.gz",
                "netbeans/liveness-stacks-b.nps",
                "sim:mark-sweep sim:immix"
            })
    void at1280By720NothingOverlapsOrIsCutAndEveryControlHasAName(String sources) {
        settings.setNumber("width", 1280);
        settings.setNumber("height", 720);
        show(
                sources.isEmpty()
                        ? null
                        : OpenRequest.of(Stream.of(sources.split(" ", -1))
                                .map(name -> SourceSpec.parse(
                                        name.startsWith("sim:")
                                                ? name
                                                : SAMPLES.resolve(name).toString()))
                                .toArray(SourceSpec[]::new)),
                false);
        find(sources.isEmpty() ? "Start screen" : "Source", JComponent.class);

        int tabs = isShowing("Tabs", JTabbedPane.class) ? onSwing(find("Tabs", JTabbedPane.class)::getTabCount) : 0;
        for (int tab = 0; tab < Math.max(1, tabs); tab++) {
            if (tabs > 0) {
                window.tabbedPane("Tabs").selectTab(tab);
            }
            eventually(() -> assertThat(onSwing(
                            () -> faultsIn(main.frame().getContentPane()).toList()))
                    .isEmpty());
        }
    }

    @Test
    void theCheckFindsACutButtonAndAnOverlap() {
        assertThat(onSwing(() -> {
                    var panel = new JPanel(null);
                    panel.setSize(100, 100);
                    panel.add(new JButton("Far too long for this")).setBounds(0, 0, 40, 30);
                    panel.add(new JLabel("A")).setBounds(20, 10, 40, 30);
                    return faultsIn(panel).toList();
                }))
                .hasSize(2);
    }

    @Test
    void thePaletteFindsAStreamAnActionWithItsKeyAndALesson() {
        open(SAMPLES.resolve("hotspot/g1-regions-jdk25.log.gz"), false);
        expectLegend("Heap", "Eden");

        run("used heap", "Used of Heap · Stream");
        expectLegend("Heap", "1 MB");
        run("latest", "Latest safepoint · Run End");
        expectStatus("Ended");
        run("nepot", "Nepotism · File › Lesson");
        eventually(() -> assertThat(onSwing(main.frame()::getTitle)).startsWith("Nepotism"));
    }

    @Test
    void twoSidesGiveAByteTheSameArea() {
        show(
                OpenRequest.of(
                        SourceSpec.parse("sim:mark-sweep,heap=64k,tile=256"),
                        SourceSpec.parse("sim:semispace,heap=256k,tile=1k")),
                false);

        eventually(() -> {
            TileCanvas small = tiles("Heap");
            TileCanvas large = tiles("Semispace 0");
            assertThat(onSwing(() -> (double) large.boundsOf(0).width / small.boundsOf(0).width))
                    .isCloseTo(2, withinPercentage(6));
        });
    }

    @Test
    void aPictureIsSavedAsShapes() throws IOException {
        openRecording();

        choose("Save the heap as SVG…");
        Path file = saveAs("heap.svg");

        expect("Notice", "Saved");
        assertThat(file).content().contains("steps.heapspy", "<path").doesNotContain("<image");
    }

    private void run(String typed, String found) {
        choose("Find a command…");
        JTextField field = find("Command", JTextField.class);
        GuiActionRunner.execute(() -> field.setText(typed));
        JList<?> list = find("Commands", JList.class);
        assertThat(onSwing(() -> String.valueOf(list.getSelectedValue()))).isEqualTo(found);
        robot.focusAndWaitForFocusGain(field);
        press(KeyEvent.VK_ENTER);
    }

    private static Stream<String> faultsIn(Container parent) {
        List<JComponent> children = Stream.of(parent.getComponents())
                .filter(child -> child.isVisible() && child.getWidth() > 0 && child.getHeight() > 0)
                .filter(JComponent.class::isInstance)
                .map(JComponent.class::cast)
                .toList();
        List<String> faults = new ArrayList<>();
        for (JComponent child : children) {
            String name = child.getName() + " (" + child.getClass().getName() + ")";
            boolean ours = !child.getClass().getName().matches("(com.formdev|javax.swing.plaf).*");
            boolean worded = child instanceof JLabel || child instanceof AbstractButton;
            if (worded && ours && child.getPreferredSize().width > child.getWidth() && child.getToolTipText() == null) {
                faults.add(name + " is cut");
            }
            if (!(parent instanceof JViewport)
                    && ours
                    && !new Rectangle(parent.getSize()).contains(child.getBounds())) {
                faults.add(name + " sticks out");
            }
            if (ours
                    && child instanceof AbstractButton button
                    && button.getIcon() != null
                    && button.getToolTipText() == null) {
                faults.add(name + " has no tooltip");
            }
            if (ours
                    && Stream.of(
                                    AbstractButton.class,
                                    JTextField.class,
                                    JComboBox.class,
                                    JTable.class,
                                    PaintedComponent.class)
                            .anyMatch(type -> type.isInstance(child))
                    && !(parent instanceof JSpinner.DefaultEditor || parent instanceof JTextField)
                    && child.getAccessibleContext().getAccessibleName() == null) {
                faults.add(name + " has no accessible name");
            }
            if (child instanceof JTabbedPane tabs
                    && tabs.getTabCount() > 0
                    && tabs.getBoundsAt(tabs.getTabCount() - 1).getMaxX() > tabs.getWidth()) {
                faults.add("the last tab's title is out of view");
            }
            // A spinner lays out its own arrows, which may overlap.
            children.subList(0, children.indexOf(child)).stream()
                    .filter(other -> !(parent instanceof JTabbedPane || parent instanceof JSpinner)
                            && other.getBounds().intersects(child.getBounds()))
                    .forEach(other -> faults.add(name + " overlaps " + other.getName()));
        }
        return Stream.concat(
                faults.stream(),
                children.stream()
                        .filter(child -> !(child instanceof JTextField))
                        .flatMap(LookWindowTest::faultsIn));
    }
}
