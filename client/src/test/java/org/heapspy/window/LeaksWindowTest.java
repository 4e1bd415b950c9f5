package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.event.KeyEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.swing.AbstractButton;
import javax.swing.JTabbedPane;
import javax.swing.JTextArea;
import org.heapspy.testing.GuestJvm;
import org.heapspy.testing.IncidentJvm;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.Waiting;
import org.heapspy.window.tabs.LeaksTab;
import org.jfree.data.xy.XYDataset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class LeaksWindowTest extends WindowTestBase {
    @Test
    void findLeaksNamesTheHolderChartsItAndLightsItsTiles() throws IOException {
        try (var jvm = new IncidentJvm(Jdks.OURS, folder, "drip", "-XX:+UseG1GC")) {
            open("pid:" + jvm.process.pid(), false);
            expect("Application", "running");
            eventually(() -> assertThat(onSwing(find("Find leaks", AbstractButton.class)::isEnabled))
                    .isTrue());
            choose("Find leaks in 10 s");

            Waiting.eventually(
                    Duration.ofSeconds(10),
                    () -> assertThat(isShowing("Leak 1", JTextArea.class)).isTrue());
            expectText("Leak 1", "leak: Incidents.TRAIL grew by");
            expectText("Leak summary", "still filling");
            XYDataset lines = onSwing(find("Growth of the holders", LeaksTab.Canvas.class)::chart)
                    .orElseThrow()
                    .getXYPlot()
                    .getDataset();
            assertThat(List.of(
                            lines.getSeriesKey(0).toString(),
                            lines.getSeriesKey(1).toString()))
                    .containsExactly("Incidents.TRAIL", "Incidents.PRODUCTS");
            assertThat(lines.getYValue(0, 4))
                    .isGreaterThan(lines.getYValue(0, 2))
                    .isGreaterThan(200_000);
            JTabbedPane tabs = find("Tabs", JTabbedPane.class);
            eventually(
                    () -> assertThat(onSwing(() -> tabs.indexOfTab("Holders"))).isNotNegative());
            assertThat(onSwing(tabs::getTabCount)).isLessThanOrEqualTo(11);
            chooseIn("More tabs", "Loaders");
            expectRow("Table of loaders", "bootstrap");
            tab("Findings");
            click("Find leaks has found a leak. See the Leaks tab");
            expectText("Leak 1", "leak: Incidents.TRAIL grew by");
            tab("Holders");
            expectRow("Table of holders", "Incidents.TRAIL");
            // The cache is the largest holder, and its tiles fade while the leak's stay lit.
            eventually(() -> assertThat(colours()).hasSizeGreaterThan(2));
            Set<Integer> lit = colours();
            press(KeyEvent.VK_ESCAPE);
            eventually(() -> assertThat(colours()).isNotEqualTo(lit).containsAnyElementsOf(lit));
        }
    }

    @Test
    void aBreakpointCanCaptureAndContinue() throws IOException {
        Path captures = Files.createDirectory(folder.resolve("captures"));
        try (var guest = new GuestJvm(GuestJvm.OUR_JDK, folder, "-XX:+UseG1GC")) {
            open("pid:" + guest.process.pid(), false);
            expect("Application", "running");
            tab("Breakpoints");
            chooseIn("At a hit", "Capture with a dump, and continue…");
            saveAs("captures");
            chooseIn("Add", "At Sample");

            expect("Notice", "Captured at the event Sample");
            expect("Application", "a hit is captured");
            guest.assertRunning();
            assertThat(captures).isDirectoryContaining("glob:**.heapspy").isDirectoryContaining("glob:**.hprof");
        }
    }

    private Set<Integer> colours() {
        return IntStream.range(0, 64)
                .mapToObj(tile -> pixel(tiles("Heap"), centreOf("Heap", tile)))
                .collect(Collectors.toSet());
    }
}
