package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.Component;
import java.awt.EventQueue;
import java.awt.Point;
import java.awt.Toolkit;
import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.StringSelection;
import java.awt.event.InputEvent;
import java.awt.event.InvocationEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.swing.AbstractButton;
import javax.swing.JColorChooser;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JMenuItem;
import javax.swing.JPanel;
import javax.swing.JRootPane;
import javax.swing.JSpinner;
import javax.swing.JTable;
import javax.swing.TransferHandler;
import org.assertj.swing.core.matcher.JButtonMatcher;
import org.assertj.swing.edt.GuiActionRunner;
import org.assertj.swing.finder.JOptionPaneFinder;
import org.assertj.swing.finder.WindowFinder;
import org.assertj.swing.fixture.DialogFixture;
import org.assertj.swing.fixture.JTableFixture;
import org.heapspy.model.DataType;
import org.heapspy.model.Frame;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;
import org.heapspy.model.Run;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.testing.Heaps;
import org.heapspy.testing.Samples;
import org.heapspy.testing.Waiting;
import org.heapspy.window.heap.TileCanvas;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.LegendView;
import org.heapspy.window.kit.PaintedComponent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeapWindowTest extends WindowTestBase {
    @Test
    void hoverShowsATileAndTheKeysMoveTheSelection() throws IOException {
        openRecording();
        robot.moveMouse(tiles("Heap"), centreOf("Heap", 0));
        expect("Tile: Used", "500 bytes  (50.0%)");
        press(KeyEvent.VK_RIGHT, InputEvent.SHIFT_DOWN_MASK);
        press(KeyEvent.VK_RIGHT, InputEvent.SHIFT_DOWN_MASK);
        expect("Tile heading", "Block 1");
        JComponent magnifier = find("Magnifier", JComponent.class);
        assertThat(pixel(magnifier, new Point(12, 12))).isEqualTo(pixel(tiles("Heap"), centreOf("Heap", 0)));
        robot.click(magnifier, new Point(90, 12));
        expect("Tile heading", "Block 3");
        mouse(tiles("Heap"), MouseEvent.MOUSE_EXITED, new Point(), 0);
        press(KeyEvent.VK_ESCAPE);
        expect("Tile heading", "No tile selected");
    }

    @Test
    void markersAreAddedSubtractedSummedAndCleared() throws IOException {
        openRecording();
        drag(tiles("Heap"), centreOf("Heap", 0), centreOf("Heap", 9));
        drag(tiles("Heap"), centreOf("Heap", 50), centreOf("Heap", 54), InputEvent.SHIFT_DOWN_MASK);
        drag(tiles("Heap"), centreOf("Heap", 2), centreOf("Heap", 4), InputEvent.CTRL_DOWN_MASK);
        expect("Markers heading", "12 marked tiles");
        press(KeyEvent.VK_END);
        expect("Markers: Used", "12,000 bytes");
        choose("Clear the markers");
        eventually(() -> assertThat(isShowing("Markers", JPanel.class)).isFalse());
    }

    @Test
    void zoomingReachesEveryTileAndSaysWhereYouAre() {
        openSample("dummy.wire");
        String space = Samples.decoded("dummy").run.spaces().get(0).name();
        clickTile(space, 0);
        IntStream.range(0, 4).forEach(i -> click("Zoom in"));
        expect("Summary of " + space, "tiles 0–");
        choose("Go to a tile or an object…");
        answer("191");
        expect("Summary of " + space, "–191 of 192");
        click("Fit");
        eventually(() -> assertThat(text("Summary of " + space)).doesNotContain("tiles"));
    }

    @Test
    void aTileIsFoundByItsAddress() {
        openSample("presentations.wire");
        choose("Go to a tile or an object…");
        answer("0x20028123");
        expect("Tile heading", "Block 40");
        expect("Tile: Plain z", "923 objects");
    }

    @Test
    void theClassicPaletteIsTheOriginals() {
        openSample("presentations.wire");
        String space = Samples.decoded("presentations").run.spaces().get(1).name();
        choose("Classic palette");
        pick("Stream of " + space, "Plain/zero");
        expectTile(space, 40, 0x000a00);
        pick("Stream of " + space, "Enum/plain");
        expectTile(space, 1, 0xc86432);
        expectLegend(space, "PINNED", "FREE", "separator", "link");
    }

    @Test
    void aLegendCountsAndHighlightsAndAColourCanBeChosenAndUndone() throws IOException {
        openRecording();
        press(KeyEvent.VK_END);
        expectLegend("Heap", "0 1000 B (196)", "zero (4)");
        LegendView legend = find("Legend of Heap", LegendView.class);
        robot.click(legend, new Point(legend.getWidth() - 10, 8));
        expectTile("Heap", 0, Rgb.blend(Theme.DARK.canvas, full(Theme.DARK), 0.15));
        robot.click(legend, new Point(legend.getWidth() - 10, 8));
        chooseIn("Options of Heap", "Choose the colour…");
        DialogFixture dialog = WindowFinder.findDialog(JDialog.class).using(robot);
        JColorChooser chooser = robot.finder().findByType(dialog.target(), JColorChooser.class);
        GuiActionRunner.execute(() -> chooser.setColor(0xffc800));
        dialog.button(JButtonMatcher.withText("OK")).click();
        expectTile("Heap", 0, 0xffc800);
        chooseIn("Options of Heap", "Use the source's colour");
        expectTile("Heap", 0, full(Theme.DARK));
    }

    @Test
    void aSourceCanOpenWithHueFromOneStreamAndLevelFromAnother() throws IOException {
        var type = new StreamLayout(
                1,
                DataType.BYTE,
                "Type",
                0,
                1,
                0,
                0,
                "",
                "",
                Presentation.ENUM,
                PaintStyle.PLAIN,
                0,
                0,
                List.of("Eden", "Old"));
        Run run = openingWith(
                Heaps.run(2).withSpaces(List.of(Heaps.layout(2, Heaps.usedStream(1000), type))), "Type", "Used");
        Frame frame = Heaps.frame(run, 0, 250, 750);
        try (var writer = RecordingWriter.create(folder.resolve("regions"), false, run)) {
            writer.frame(new Frame(
                    frame.safepoint(),
                    frame.counts(),
                    List.of(frame.spaces().get(0).withStream(1, new StreamData(new int[] {0, 1}, null)))));
        }
        open(folder.resolve("regions"), false);
        expectLegend("Heap", "Eden (1)", "Old (1)", "level: Used");
        expectTile("Heap", 0, Theme.DARK.canvas);
        expectTile("Heap", 1, Theme.DARK.of(Meaning.OLD));
    }

    @Test
    void spacesCollapseResizeAndMaximiseAndEmptyOnesTakeNoRoom() {
        open("sim:semispace", true);
        click("Step");
        int half = heightOf("Semispace 0");
        JLabel summary = find("Summary of Semispace 1", JLabel.class);
        drag(summary.getParent(), new Point(5, 5), new Point(5, 65));
        eventually(() -> assertThat(heightOf("Semispace 0")).isCloseTo(half + 60, within(5)));
        click("Collapse or expand Semispace 1");
        eventually(() -> assertThat(heightOf("Semispace 0")).isGreaterThan(2 * half - 5));
        chooseIn("Options of Semispace 0", "Show this space alone");
        eventually(() ->
                assertThat(isShowing("Stream of Semispace 1", Chooser.class)).isFalse());
        choose("Open…");
        saveAs(Samples.copy("mmtk-semispace.wire", folder).getFileName().toString());
        expect("Heap note", "No tiles at this safepoint: ");
    }

    @Test
    void theTableOfTilesSortsAndSharesTheSelection() throws IOException {
        openRecording();
        press(KeyEvent.VK_END);
        tab("Tiles");
        var table = new JTableFixture(robot, find("Table of tiles", JTable.class));
        eventually(() -> table.requireRowCount(TILES));
        chooseInTab("Sort by", "Used");
        eventually(() -> assertThat(onSwing(
                        () -> table.target().getColumnModel().getColumn(2).getHeaderValue()))
                .isEqualTo("Used ▾"));
        table.tableHeader().clickColumn(2);
        eventually(() -> assertThat(table.contents()[4]).startsWith("195", "", "500 B"));
        table.selectRows(1);
        expect("Tile heading", "Block 197");
        table.tableHeader().clickColumn(2);
        eventually(() -> assertThat(table.contents()[0]).startsWith("0", "", "1000 B"));
        table.requireSelectedRows(197);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"100000 | Copied 100,000 rows.", "100001 | Copied 100,000 rows. Save the table to get them all."})
    void atMost100000RowsAreCopied(int tiles, String notice) throws IOException {
        Run run = Heaps.run(tiles);
        try (var writer = RecordingWriter.create(folder.resolve("large"), false, run)) {
            writer.frame(Heaps.frame(run, 0, new int[tiles]));
        }
        open(folder.resolve("large"), false);
        tab("Tiles");
        eventually(() -> table("tiles").requireRowCount(tiles));
        chooseInTab("Copy table");

        eventually(() -> assertThat(text("Notice")).isEqualTo(notice));
        assertThat(clipboard().lines().skip(1).count()).isEqualTo(100_000);
    }

    /** A thread posts an event in two steps: it asks for the queue, and adds to it. Here a menu closes between them. */
    @Test
    void aResultThatArrivesAsASubmenuClosesIsNotLost() throws IOException {
        openRecording();
        tab("Tiles");
        eventually(() -> table("tiles").requireRowCount(TILES));
        chooseInTab("Sort by");
        find("Used", JMenuItem.class);
        robot.waitForIdle();

        EventQueue queue = Toolkit.getDefaultToolkit().getSystemEventQueue();
        click("Used");
        eventually(() -> assertThat(isShowing("Used", JMenuItem.class)).isFalse());
        robot.waitForIdle();
        var delivered = new FutureTask<>(() -> true);
        queue.postEvent(new InvocationEvent(this, delivered));

        assertThat(Waiting.resultOf("the event to be dispatched", delivered)).isTrue();
    }

    @Test
    void themeScaleAndLayoutSwitchAtOnceAndAreRemembered() throws IOException {
        openRecording();
        press(KeyEvent.VK_END);
        int usual = onSwing(find("Status", JLabel.class)::getFont).getSize();
        choose("Inspector");
        choose("Light or dark theme");
        choose("Larger window text");
        expectTile("Heap", 199, Theme.LIGHT.canvas);
        expectStatus("#39 ");
        closeWindow();
        open(folder.resolve("steps.heapspy"), false);
        expectTile("Heap", 199, Theme.LIGHT.canvas);
        assertThat(onSwing(find("Status", JLabel.class)::getFont).getSize()).isGreaterThan(usual);
        assertThat(isShowing("Inspector", JPanel.class)).isFalse();
    }

    @Test
    void aDroppedFileOpensAndItsHeapCanBeSaved() throws IOException {
        open(null, false);
        List<File> files = List.of(Samples.copy("java-server.wire", folder).toFile());
        JRootPane root = main.frame().getRootPane();
        onSwing(() -> root.getTransferHandler()
                .importData(new TransferHandler.TransferSupport(root, new StringSelection("") {
                    @Override
                    public Object getTransferData(DataFlavor flavor) {
                        return files;
                    }
                })));
        expect("Source", "java-server.wire");
        choose("Save the heap as PNG…");
        Path picture = saveAs("heap.png");
        expect("Notice", "Saved");
        assertThat(ImageIO.read(picture.toFile()).getWidth()).isEqualTo(2560);
    }

    @Test
    void namesAreNeverRenderedAsHtmlAndEveryControlHasAName() {
        openSample("quirks.wire");
        press(KeyEvent.VK_END);
        expectStatus("#11 ");
        Collection<Component> all = robot.finder().findAll(main.frame(), component -> component instanceof JComponent);
        assertThat(onSwing(() -> new JLabel("<html><b>bold").getClientProperty("html")))
                .isNull();
        assertThat(all).noneMatch(component -> ((JComponent) component).getClientProperty("html") != null);
        assertThat(all)
                .filteredOn(component -> component.getParent() instanceof JPanel
                        && (component instanceof AbstractButton
                                || component instanceof Chooser
                                || component instanceof JSpinner
                                || component instanceof PaintedComponent))
                .hasSizeGreaterThan(30)
                .allMatch(component -> component.getAccessibleContext().getAccessibleName() != null);
    }

    @Test
    void theQuestionMarkListsTheKeys() throws IOException {
        openRecording();
        EventQueue.invokeLater(() -> main.frame()
                .getFocusOwner()
                .dispatchEvent(new KeyEvent(
                        main.frame().getFocusOwner(),
                        KeyEvent.KEY_TYPED,
                        0,
                        InputEvent.SHIFT_DOWN_MASK,
                        KeyEvent.VK_UNDEFINED,
                        '?')));
        JPanel sheet = find("Keys", JPanel.class);
        assertThat(robot.finder().findAll(sheet, component -> component instanceof JLabel))
                .map(label -> ((JLabel) label).getText())
                .contains("Pause or play", "Tile to the left", "Fit");
        JOptionPaneFinder.findOptionPane().using(robot).okButton().click();
    }

    private int heightOf(String space) {
        TileCanvas canvas = tiles(space);
        eventually(() -> assertThat(onSwing(canvas::getHeight)).isPositive());
        return onSwing(canvas::getHeight);
    }

    @Test
    void aSpaceTooLargeToPaintAtOnceIsSteppedAndZoomed() throws IOException {
        int tiles = 3_000_000;
        Run run = Heaps.run(tiles);
        try (var writer = RecordingWriter.create(folder.resolve("large"), false, run)) {
            for (int index = 0; index < 3; index++) {
                int[] values = new int[tiles];
                Arrays.fill(values, 0, (index + 1) * 1_000_000, 1000);
                writer.frame(Heaps.frame(run, index, values));
            }
        }
        open(folder.resolve("large"), false);
        expectLegend("Heap", "zero (2,000,000)");
        Point middle = centreOf("Heap", 1_500_000);
        eventually(() -> assertThat(pixel(tiles("Heap"), middle)).isEqualTo(Theme.DARK.of(Meaning.FREE)));
        click("Step");
        expectLegend("Heap", "zero (1,000,000)");
        expectTile("Heap", 1_500_000, full(Theme.DARK));
        choose("Go to a tile or an object…");
        answer("2000000");
        for (int presses = 0; presses < 10; presses++) {
            Point before = centreOf("Heap", 0);
            click("Zoom in");
            eventually(() -> assertThat(centreOf("Heap", 0)).isNotEqualTo(before));
        }
        expect("Tile: Used", "0 bytes");
        expectTile("Heap", 1_999_998, full(Theme.DARK));
        click("Step");
        expect("Tile: Used", "1,000 bytes");
        press(KeyEvent.VK_C);
        press(KeyEvent.VK_LEFT);
        expect("Tile: Used", "0 bytes");
        expectLegend("Heap", "grew (1,000,000)");
    }
}
