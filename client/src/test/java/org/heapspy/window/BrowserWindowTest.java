package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.Point;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JTable;
import javax.swing.JTextArea;
import org.assertj.swing.edt.GuiActionRunner;
import org.heapspy.testing.IncidentJvm;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.LibraryJvm;
import org.heapspy.window.heap.TileCanvas;
import org.heapspy.window.icicle.IcicleCanvas;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrowserWindowTest extends WindowTestBase {
    private static final String LOANS = "20,000 × Library$Loan";

    @TempDir
    static Path dumps;

    private static Path dump;

    @BeforeAll
    static void dump() throws IOException {
        dump = LibraryJvm.dump(dumps, 20_000);
    }

    @Test
    void aClickOnABlockListsItsObjectsAndADoubleClickZoomsIn() {
        open(dump, false);
        IcicleCanvas icicle = find("Icicle", IcicleCanvas.class);
        robot.click(icicle, centreOfBlock(LOANS));
        expect("Holder heading", LOANS);
        expectText("Holder: Why is it alive?", "Library.LOANS\n› " + LOANS);
        selectRow("holders", "Library$Loan {state=0");
        expect("Object: Holder", "Library.LOANS");

        Point loans = centreOfBlock(LOANS);
        GuiActionRunner.execute(() -> icicle.dispatchEvent(new MouseEvent(
                icicle, MouseEvent.MOUSE_PRESSED, 0, 0, loans.x, loans.y, 2, false, MouseEvent.BUTTON1)));
        eventually(() -> assertThat(blocks()).containsExactly(LOANS, "slip: 20,000 × byte[]"));
        click("All holders");
        eventually(() -> assertThat(blocks()).contains("Library.book"));
    }

    @Test
    void aHolderThatIsClickedInTheChartIsListedOnce() {
        open(dump, false);

        robot.click(find("Icicle", IcicleCanvas.class), centreOfBlock("Library.LOANS"));

        rowWith("holders", "7 → Library$Loan");
        assertThat(Stream.of(table("holders").contents()))
                .filteredOn(row -> row[1].contains("mostly Library$Loan"))
                .hasSize(1);
    }

    @Test
    void theTilesLightWhatTheSelectionHolds() {
        open(dump, false);
        rowWith("holders", "Library.book");
        press(KeyEvent.VK_V);
        TileCanvas tiles = tiles("Heap");
        expectLegend("Heap", "byte[]");
        List<Integer> plain = pixelsOf(tiles);
        selectRow("holders", "Library.LOANS");
        eventually(() -> assertThat(pixelsOf(tiles)).isNotEqualTo(plain));
        press(KeyEvent.VK_ESCAPE);
        eventually(() -> assertThat(pixelsOf(tiles)).isEqualTo(plain));
    }

    @Test
    void aMapReadsAsItsEntriesInPagesOrAsItsRawFields() {
        open(dump, false);
        openRow("holders", "Library.LOANS");
        rowWith("holders", "7 → Library$Loan");
        openRow("holders", "19,900 more…");
        rowWith("holders", "599 → Library$Loan");
        rowWith("holders", "19,400 more…");
        choose("Raw fields");
        expectRow("Table of holders", "size", "20000");
    }

    @Test
    void aHolderOfOnePlainObjectOpensIntoIt() {
        open(dump, false);
        openRow("holders", "Library.SHELF");
        openRow("holders", "0x");
        rowWith("holders", "long[40,000]");
    }

    @Test
    void anArrayOpensAsHexAndIntoTheReferencesToIt() {
        open(dump, false);
        robot.click(find("Icicle", IcicleCanvas.class), centreOfBlock("slip: 20,000 × byte[]"));
        openRow("holders", "byte[100]");
        openRow("holders", "As hex");
        rowWith("holders", "00000060");
        openRow("holders", "← Pointed to by");
        rowWith("holders", "← Library$Loan.slip");
    }

    @Test
    void textIsFoundAmongAllStringsAndOneSwitchHidesIt() {
        open(dump, false);
        rowWith("holders", "Library.LOANS");
        filter("holders", "€same");
        selectRow("holders", "\"s€same\"");
        expectText("Object: Value", "s€same");
        chooseInTab("Copy table");
        eventually(() -> assertThat(clipboard()).contains("String").doesNotContain("same"));
        choose("Hide values");
        expectRow("Table of holders", "String");
        eventually(() -> assertThat(isShowing("Object: Value", JTextArea.class)).isFalse());
        assertThat(Stream.of(table("holders").contents()).flatMap(Stream::of)).noneMatch(cell -> cell.contains("same"));
    }

    @Test
    void aThreadOpensIntoItsFramesAndTheirLocals() {
        open(dump, false);
        tab("Threads");
        filter("threads", "library.main");
        expectRow("Table of threads", "main");
        eventually(() -> assertThat(table("threads").rowCount()).isOne());
        openRow("threads", "main");
        openRow("threads", "Library.main:");
        expectRow("Table of threads", "local", "Library$Visit");
    }

    @Test
    void aLocalShowsItsShareThoughAnInnerFrameRefersToItsParts(@TempDir Path folder) throws IOException {
        open(dumpOf("iterating", folder), false);
        tab("Threads");
        openRow("threads", "main");
        openRow("threads", "Incidents.sendRows:");
        expectRow("Table of threads", "local", "5,000", "9.64 MB");
    }

    @Test
    void aSharedHolderShowsThePathOfEachPlace(@TempDir Path folder) throws IOException {
        open(dumpOf("shared", folder), false);
        selectRow("holders", "Incidents.LISTENERS and Incidents.SESSIONS");
        expectText("Holder: Why is it alive?", "Incidents.LISTENERS\n\nand Incidents.SESSIONS");
    }

    @Test
    void loadersAndWasteOpenIntoTheirClassesAndExamples() {
        open(dump, false);
        tab("Loaders");
        openRow("loaders", "AppClassLoader");
        rowWith("loaders", "Library$Loan");
        tab("Waste");
        openRow("waste", "Library.LOANS");
        rowWith("waste", "The fix");
        rowWith("waste", "0x");
    }

    @Test
    void anAddressLeadsToItsObjectAndBackReturns() {
        open(dump, false);
        tab("Classes");
        openRow("classes", "Library$Shelf");
        selectRow("classes", "0x");
        expect("Object heading", "Library$Shelf");
        String address = text("Object: Address");
        press(KeyEvent.VK_F10, InputEvent.SHIFT_DOWN_MASK);
        click("Copy the address");
        eventually(() -> assertThat(clipboard()).isEqualTo(address));
        selectRow("classes", "Library$Page");
        expect("Class heading", "Library$Page");

        choose("Go to a tile or an object…");
        answer(address);
        expectRow("Table of objects", address, "Library$Shelf");
        rowWith("objects", "places");
        press(KeyEvent.VK_LEFT, InputEvent.ALT_DOWN_MASK);
        expect("Class heading", "Library$Page");
        find("Table of classes", JTable.class);
        press(KeyEvent.VK_RIGHT, InputEvent.ALT_DOWN_MASK);
        expect("Object: Address", address);
    }

    @Test
    void aQueryCompletesItsNamesAndItsAddressesLeadToObjects() {
        open(dump, false);
        rowWith("holders", "Library.LOANS");
        tab("Query");
        JTextArea sql = find("SQL", JTextArea.class);
        robot.click(sql);
        GuiActionRunner.execute(() -> sql.replaceSelection("select address, password from \"Library$Rea"));
        expect("Completions", "\"Library$Reader\"");
        press(KeyEvent.VK_TAB);
        expectText("SQL", "from \"Library$Reader\"");
        click("Run query");
        selectRow("query", "s€same");
        expect("Object heading", "Library$Reader");
        choose("Hide values");
        rowWith("query", "•••");
        chooseInTab("Highlight the result on the tiles");
        tiles("Heap");

        GuiActionRunner.execute(() -> sql.setText("select pasword from classes"));
        click("Run query");
        expectText("Mistake in the query", "pasword");
        chooseIn("Examples", "The largest collections");
        rowWith("query", "HashMap");
    }

    @Test
    void aQueryOnALogCanBeCancelledAndTheNextOneRuns() {
        open(SAMPLES.resolve("ailments/healthy-g1-jdk17.log.gz"), false);
        tab("Query");
        JTextArea sql = find("SQL", JTextArea.class);
        GuiActionRunner.execute(() -> sql.setText("select sum(hash(range)) from range(1000000000000)"));
        click("Run query");
        click("Cancel");
        expect("Notice", "The query was cancelled.");
        chooseIn("Examples", "Pauses by cause");
        rowWith("query", "G1 Evacuation Pause");
    }

    private static Path dumpOf(String incident, Path folder) throws IOException {
        try (var jvm = new IncidentJvm(Jdks.OURS, folder, incident)) {
            return jvm.dump();
        }
    }

    private List<Integer> pixelsOf(TileCanvas tiles) {
        return IntStream.range(1, 20)
                .mapToObj(step ->
                        pixel(tiles, new Point(tiles.getWidth() * step / 20, tiles.getHeight() * (step % 5 + 1) / 7)))
                .toList();
    }
}
