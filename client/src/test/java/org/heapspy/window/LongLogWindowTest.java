package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.Point;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javax.swing.SwingUtilities;
import org.heapspy.window.tabs.ChartCanvas;
import org.heapspy.window.time.TimelineStrip;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.CombinedDomainXYPlot;
import org.jfree.chart.plot.XYPlot;
import org.junit.jupiter.api.Test;

class LongLogWindowTest extends WindowTestBase {
    /** A day in which nearly all collections come in the first hour, and the last is full and takes 50 s. */
    private Path day() throws IOException {
        Instant start = Instant.parse("2026-03-04T00:00:00Z");
        List<String> lines = new ArrayList<>(List.of("[2026-03-04T00:00:00.000+0000][0.000s][info][gc] Using G1"));
        for (int id = 0; id <= 100; id++) {
            long second = id < 90 ? 10 + 40L * id : 86_000 - 7200L * (100 - id);
            lines.add("[%s][%d.000s][info][gc] GC(%d) %s"
                    .formatted(
                            start.plusSeconds(second).toString().replace("Z", ".000+0000"),
                            second,
                            id,
                            id < 100
                                    ? "Pause Young (Normal) (G1 Evacuation Pause) 90M->20M(128M) 5.000ms"
                                    : "Pause Full (System.gc()) 90M->20M(128M) 50000.000ms"));
        }
        return Files.write(folder.resolve("day.log"), lines);
    }

    @Test
    void aDayReadsInHoursAndByTheClock() throws IOException {
        open(day(), false);
        expect("Figures: Duration", "23.9 hours");
        expect("Figures: Full GC rate", "1.0/day");
        expect("Figures: Pause rate", "4.2/h");
        expectStatus("2026-03-04 00:00:09.995 UTC");
        ChartCanvas chart = find("Overview", ChartCanvas.class);
        eventually(() -> assertThat(onSwing(chart::chart)).isPresent());
        var plot = (CombinedDomainXYPlot) onSwing(chart::chart).orElseThrow().getXYPlot();
        assertThat(plot.getDomainAxis().getLabel()).isEqualTo("Clock time (UTC)");
        assertThat(((NumberAxis) ((XYPlot) plot.getSubplots().get(1)).getRangeAxis())
                        .getNumberFormatOverride()
                        .format(50_000))
                .isEqualTo("50 s");
    }

    @Test
    void aPlaceOnTheStripIsTheMomentAboveItInTheChart() throws IOException {
        open(day(), false);
        ChartCanvas chart = find("Overview", ChartCanvas.class);
        TimelineStrip strip = find("Timeline", TimelineStrip.class);
        eventually(() -> assertThat(onSwing(strip::getX)).isGreaterThan(30));
        Point middle = onSwing(() -> new Point(strip.getWidth() / 2, 10));
        robot.click(strip, middle);
        expectStatus("GC 94");
        press(KeyEvent.VK_LEFT, InputEvent.ALT_DOWN_MASK);
        expectStatus("GC 0");
        robot.click(
                chart,
                onSwing(() -> new Point(SwingUtilities.convertPoint(strip, middle, chart).x, chart.getHeight() / 3)));
        expectStatus("GC 94");
    }
}
