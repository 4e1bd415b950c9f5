package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.heapspy.testing.Waiting.eventually;

import com.formdev.flatlaf.FlatLaf;
import com.formdev.flatlaf.util.UIScale;
import java.io.IOException;
import java.util.Map;
import javax.swing.JPanel;
import javax.swing.JTabbedPane;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredSettingsWindowTest extends WindowTestBase {
    @Test
    void whatTheFirstReleaseStoredStillSetsUpTheWindow() throws IOException {
        Map.of(
                        "theme",
                        "light",
                        "zoomPercent",
                        "125",
                        "width",
                        "1300",
                        "height",
                        "850",
                        "maximised",
                        "false",
                        "classic",
                        "true",
                        "tab",
                        "2",
                        "tabsSize",
                        "240",
                        "inspectorShown",
                        "false",
                        "recent.0",
                        "sim:immix")
                .forEach(settings.stored()::put);

        openRecording();

        assertThat(onSwing(main.frame()::getWidth)).isEqualTo(1300);
        assertThat(onSwing(main.frame()::getHeight)).isEqualTo(850);
        assertThat(onSwing(UIScale::getZoomFactor)).isEqualTo(1.25f);
        assertThat(onSwing(FlatLaf::isLafDark)).isFalse();
        expectTile("Heap", TILES - 1, 0x808080);
        expectRow("Table of tiles", "0", "500 B");
        JTabbedPane tabs = find("Tabs", JTabbedPane.class);
        assertThat(onSwing(tabs::getHeight)).isCloseTo(300, within(12));
        assertThat(isShowing("Inspector", JPanel.class)).isFalse();
        choose("Close the source");
        click("sim:immix");
        expect("Source", "sim:immix");
    }

    @ParameterizedTest
    @CsvSource({"0, History", "1, Charts", "2, Tiles", "3, Collections", "11, Findings"})
    void theTabThatTheSecondReleaseStoredIsStillChosen(String stored, String title) throws IOException {
        settings.stored().put("tab", stored);

        open("../sources/src/test/resources/hotspot/g1-regions-jdk17.log.gz", false);

        JTabbedPane tabs = find("Tabs", JTabbedPane.class);
        eventually(() -> assertThat(onSwing(() -> tabs.getTitleAt(tabs.getSelectedIndex())))
                .isEqualTo(title));
    }

    @Test
    void aRecentSimulationWithBarrierOnOpensWithTheDefaultBarrier() throws IOException {
        settings.stored().put("recent.0", "sim:incremental,barrier=on,seed=2");
        settings.stored().put("recent.1", "logs/a,barrier=on");

        openRecording();
        choose("Close the source");
        click("sim:incremental,seed=2");

        expect("Source", "sim:incremental,seed=2");
        assertThat(settings.recents()).contains("logs/a,barrier=on");
    }
}
