package org.heapspy.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.Point;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import javax.swing.JComponent;
import javax.swing.JTextField;
import org.assertj.swing.edt.GuiActionRunner;
import org.heapspy.connection.Address;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.paint.Theme;
import org.heapspy.testing.Programs;
import org.heapspy.testing.Waiting;
import org.heapspy.window.heap.TileCanvas;
import org.heapspy.window.kit.Chooser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class EditAndRunWindowTest extends WindowTestBase {
    private final List<Process> started = new ArrayList<>();

    @AfterEach
    void endPrograms() {
        started.forEach(Process::destroyForcibly);
    }

    @Test
    void aCollectorInCIsWaitedForAndItsNextBuildKeepsTheViewAndTheBreakpoint() throws Exception {
        Address address = Programs.freeAddress();
        Path program = Programs.build(
                "cc -std=c99 -O2", Programs.EXAMPLES.resolve("marksweep.c"), folder.resolve("marksweep"));
        open(address, true);
        expectText("Banner", "Waiting for " + address);

        Process first = start(program.toString(), Integer.toString(address.port()));
        expectStatus("Paused");
        click("Step");
        expectStatus("Paused at #0 · GC start");
        pick("Stream of Heap", "Marked");
        clickTile("Heap", 40);
        choose("Zoom in");
        int side = onSwing(() -> tiles("Heap").boundsOf(0).width);
        tab("Breakpoints");
        chooseIn("Add", "At Marked");
        choose("Resume the VM");
        expect("Notice", "the event Marked");
        Waiting.exitStatusOf(first.destroyForcibly());
        expect("Source", "when the server is back");

        start(program.toString(), Integer.toString(address.port()));
        expectStatus("Paused");
        expect("Source", "· connected");
        choose("Resume the VM");

        expect("Notice", "Stopped at #1: the event Marked");
        expect("Tile heading", "Block 40");
        assertThat(onSwing(find("Stream of Heap", Chooser.class)::getSelectedItem))
                .hasToString("Marked");
        eventually(
                () -> assertThat(onSwing(() -> tiles("Heap").boundsOf(0).width)).isEqualTo(side));
    }

    @Test
    void aReloadedRunIsComparedWithTheLastAtItsFirstDifference() throws IOException {
        IntFunction<String> line = value ->
                "{\"spaces\":[{\"name\":\"Heap\",\"streams\":[{\"name\":\"Used\",\"values\":[1,2,3,4]},{\"name\":\"Marks\",\"values\":[0,0,"
                        + value + "," + value + "]}]}]}\n";
        Path file = Files.writeString(
                folder.resolve("run.jsonl"), line.apply(0) + line.apply(1) + line.apply(2) + line.apply(3));
        open(file, false);
        expect("Timeline caption", "4 safepoints");
        Files.writeString(file, line.apply(0) + line.apply(1) + line.apply(9));
        choose("Reconnect or reload");
        expect("Timeline caption", "3 safepoints");

        choose("Compare with the last run");
        find("Second side", JComponent.class);
        choose("First difference");

        expect(
                "Notice",
                "First difference, at #2: Marks of Tile 2 in Heap is 2 on the left and 9 on the right. It differs in 2 tiles.");
        expectStatus("#2");
    }

    @Test
    void aScriptThatPrintsJsonIsFollowedAsItPrints() throws IOException {
        Programs.require("python3");
        InputStream ours = System.in;
        System.setIn(start("python3", Programs.EXAMPLES.resolve("lines.py").toString())
                .getInputStream());
        try {
            open("-", false);
            expect("Source", "standard input · ended");
            expectStatus("at #209");
            expectLegend("Heap", "4 KB");
            tab("Collections or Safepoints");
            eventually(() -> assertThat(table("collections").rowCount()).isEqualTo(10));
        } finally {
            System.setIn(ours);
        }
    }

    private Process start(String... command) throws IOException {
        started.add(new ProcessBuilder(command).start());
        return started.get(started.size() - 1);
    }

    @Test
    void aConditionStopsTheCursorOnAPipeAndSelectsAndMarksItsEmptyTiles() throws IOException {
        IntFunction<byte[]> line = references ->
                "{\"spaces\":[{\"name\":\"Heap\",\"streams\":[{\"name\":\"Used\",\"values\":[5,0,0,0]},{\"name\":\"Refs\",\"values\":[1,0,%d,%<d]}]}]}\n"
                        .formatted(references)
                        .getBytes(UTF_8);
        InputStream ours = System.in;
        try (var collector = new PipedOutputStream()) {
            System.setIn(new PipedInputStream(collector));
            collector.write(line.apply(0));
            open("-", false);
            expectStatus("Following at #0");
            useCondition("Used = 0 and Refs > 0", "Break");
            expect("Notice", "Breakpoint set");
            for (int references : new int[] {0, 1, 1, 0}) {
                collector.write(line.apply(references));
            }
            collector.flush();

            expect("Notice", "Stopped at #2: Used = 0 and Refs > 0. The first of 2 tiles is selected.");
            expect("Tile heading", "Tile 2");
            useCondition("Used = 0 and Refs > 0", "Highlight");
            TileCanvas canvas = tiles("Heap");
            Point corner = onSwing(() -> canvas.boundsOf(3).getLocation());
            eventually(() -> assertThat(pixel(tiles("Heap"), new Point(corner.x + 2, corner.y + 2)))
                    .isEqualTo(Theme.DARK.text));
        } finally {
            System.setIn(ours);
        }
    }

    @Test
    void aServerThatComesBackReplacesOnlyItsOwnSide() throws Exception {
        Address address = Programs.freeAddress();
        Path program = Programs.build(
                "cc -std=c99 -O2", Programs.EXAMPLES.resolve("marksweep.c"), folder.resolve("marksweep"));
        Process first = start(program.toString(), Integer.toString(address.port()));
        show(
                OpenRequest.of(
                        SourceSpec.parse(SAMPLES.resolve("version-2.heapspy").toString()),
                        SourceSpec.parse(address.toString())),
                true);
        find("Second side", JComponent.class);
        choose("Other side");
        expect("Source", "· connected");
        Waiting.exitStatusOf(first.destroyForcibly());
        expect("Source", "when the server is back");

        start(program.toString(), Integer.toString(address.port()));

        expect("Source", address + " · connected");
        choose("Other side");
        expect("Source", "version-2.heapspy");
    }

    private void useCondition(String condition, String button) {
        choose("Highlight, break or find by a condition…");
        JTextField field = find("Condition", JTextField.class);
        GuiActionRunner.execute(() -> field.setText(condition));
        click(button);
    }
}
