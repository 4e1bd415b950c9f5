package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.event.KeyEvent;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.assertj.swing.finder.JOptionPaneFinder;
import org.heapspy.file.FileSource;
import org.heapspy.open.SourceSpec;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Theme;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Collected;
import org.heapspy.testing.UnforgivingServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LiveWindowTest extends WindowTestBase {
    @AutoClose
    private final UnforgivingServer vm = new UnforgivingServer(64);

    LiveWindowTest() throws IOException {}

    @Test
    void theSimulatorIsPausedSteppedPaintedAndInspected() {
        open("sim:semispace", true);
        expect("Heap note", "Paused before the first safepoint");
        click("Step");
        expectStatus("Paused at #0 · Allocation");
        pick("Stream of Semispace 0", "Used");
        expectTile("Semispace 0", 30, Theme.DARK.canvas);
        clickTile("Semispace 0", 30);
        expect("Tile heading", "Tile 30");
        expect("Tile: Used", "0 bytes  (0.0%)");
        press(KeyEvent.VK_RIGHT);
        press(KeyEvent.VK_RIGHT);
        choose("Step");
        expectStatus("Paused at #3 · Allocation");
        expectTile("Semispace 0", 30, Theme.DARK.of(Meaning.USED));
        expect("Tile: Used", "4,096 bytes  (100.0%)");
        expectLegend("Semispace 1", "Reserved (1,024)");
        press(KeyEvent.VK_SPACE);
        expectStatus("Running at #");
        click("Pause or play");
        expectStatus("Paused at #");
    }

    @Test
    void theStartScreenRunsTheDemoConnectsAndRemembers() {
        open(null, false);
        click("Run the demo");
        expectStatus("Running at #");
        choose("Close the source");
        find("Address", JTextField.class);
        window.textBox("Address").setText(vm.address().toString());
        click("Pause at start");
        click("Connect");
        expectStatus("Paused at #0");
        choose("Close the source");
        vm.assertLeftRunning();
        click("sim:generational");
        expect("Source", "sim:generational · connected");
    }

    @Test
    void closingTheWindowLeavesAPausedVmRunning() {
        open(vm.address(), true);
        expectStatus("Paused at #0");
        window.close();
        main.closed().join();
        vm.assertLeftRunning();
    }

    @Test
    void aFailureIsExplainedTheLastPictureStaysAndOneKeyReconnects() {
        open(vm.address(), true);
        expectStatus("Paused at #0");
        vm.injected.add(HexFormat.of().parseHex("0000000a000a2c2a6300fffffd66"));
        press(KeyEvent.VK_RIGHT);
        expectText("Banner", "sent garbled data");
        expectStatus("Ended at #0");
        expectLegend("Heap", "zero (6");
        press(KeyEvent.VK_F5);
        expectStatus("Paused at #0");
    }

    @Test
    void connectingCanBeCancelled() throws IOException {
        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            open("127.0.0.1:" + silent.getLocalPort(), false);
            expectText("Banner", "Connecting to 127.0.0.1");
            click("Cancel");
            eventually(() -> assertThat(isShowing("Banner", JTextArea.class)).isFalse());
        }
    }

    @Test
    void lookingBackDoesNotPauseTheVmAndEndReturnsToThePresent() {
        open(vm.address(), false);
        expectStatus("Running at #");
        press(KeyEvent.VK_HOME);
        expectStatus("Looking back at #0 ");
        assertThat(text("Live state")).isEqualTo("VM running");
        long before = vm.safepoints.get();
        eventually(() -> assertThat(vm.safepoints.get()).isGreaterThan(before + 50));
        press(KeyEvent.VK_END);
        expectStatus("Running at #");
    }

    @Test
    void aBreakpointStopsTheVmAtExactlyItsSafepoint() throws SourceException {
        open("sim:semispace,heap=1m", true);
        expect("Heap note", "Paused before");
        choose("At GC start");
        IntStream.range(0, 6).forEach(i -> choose("Faster"));
        press(KeyEvent.VK_SPACE);
        int start = Collected.first(
                        100, SourceSpec.parse("sim:semispace,heap=1m").open(false))
                .frames
                .stream()
                .map(frame -> frame.safepoint().event())
                .toList()
                .indexOf(1);
        expect("Notice", "Stopped at #" + start + ": the event GC start");
        expectStatus("Paused before GC 0");
        expect("Position", "#" + start + " · GC start");
        expect("Timeline caption", start + 1 + " safepoints");
        tab("Breakpoints");
        expect("Condition of the event GC start", "event = \"GC start\"");
        click("Remove the event GC start");
        press(KeyEvent.VK_SPACE);
        eventually(() -> assertThat(text("Status")).matches("Running at #\\d{3,}.*"));
    }

    @Test
    void filtersReachTheVmAndCanBeReset() {
        open(vm.address(), true);
        expectStatus("Paused at #0");
        tab("Events");
        click("Enable GC start");
        click("Pause at GC end");
        for (int index = 1; index <= 2; index++) {
            press(KeyEvent.VK_SPACE);
            expectStatus("Paused at #" + index + " · GC end");
        }
        click("Reset filters");
        press(KeyEvent.VK_SPACE);
        eventually(() -> assertThat(text("Status")).matches("Running at #\\d{2,}.*"));
    }

    @Test
    void recordKeepsWhatFollowsAndSaveAsKeepsEverything() throws SourceException {
        open("sim:semispace", true);
        expect("Heap note", "Paused before");
        press(KeyEvent.VK_RIGHT);
        press(KeyEvent.VK_RIGHT);
        expectStatus("Paused at #1 ");
        click("Record");
        Path recorded = saveAs("part.heapspy");
        expect("Source", "recording to part.heapspy");
        click("Step");
        expectStatus("Paused at #2 ");
        click("Record");
        expect("Notice", "finished");
        choose("Save as…");
        Path saved = saveAs("all.heapspy");
        expect("Notice", "Saved 3 safepoints");
        List<String> expected = Collected.first(
                        3, SourceSpec.parse("sim:semispace").open(false))
                .texts();
        assertThat(Collected.from(new FileSource(saved)).texts()).isEqualTo(expected);
        assertThat(Collected.from(new FileSource(recorded)).texts()).isEqualTo(expected.subList(1, 3));
    }

    @Test
    void pastTheDiskBudgetTheWindowSaysThatFramesGo() {
        diskBudget = 20_000;
        open(vm.address(), false);
        expect("Timeline caption", "the oldest dropped");
        click("Warnings");
        expectText("Warnings", "disk budget");
        JOptionPaneFinder.findOptionPane().using(robot).okButton().click();
    }
}
