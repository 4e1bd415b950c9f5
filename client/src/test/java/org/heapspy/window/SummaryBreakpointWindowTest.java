package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.swing.fixture.JComboBoxFixture;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamLayout;
import org.heapspy.open.SourceSpec;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Collected;
import org.heapspy.window.kit.Chooser;
import org.junit.jupiter.api.Test;

class SummaryBreakpointWindowTest extends WindowTestBase {
    private static final String SIMULATION = "sim:semispace,heap=1m";

    @Test
    void theHeadersFigureComesFirstAndThenEachNamesCount() {
        open(Path.of("..", "sources/src/test/resources/hotspot/g1-regions-jdk17.log.gz"), false);
        expectStatus("Paused before GC 0 ");
        chooseIn("Options of Heap", "Break on the summary…");
        assertThat(new JComboBoxFixture(robot, find("Figure", Chooser.class)).contents())
                .startsWith("Used", "count of Free", "count of Eden");
        answer("20m");
        expect("Notice", "Breakpoint set: Heap: Used crosses 20 MB");
    }

    @Test
    void aNamesCountStopsTheVmAndIsFoundInThePast() throws SourceException {
        List<Frame> frames = Collected.first(20, SourceSpec.parse(SIMULATION).open(false)).frames;
        SpaceLayout space = frames.get(0).spaces().get(0).layout();
        int states = IntStream.range(0, space.streams().size())
                .filter(at -> space.streams().get(at).isEnum())
                .findFirst()
                .orElseThrow();
        StreamLayout stream = space.streams().get(states);
        int item = stream.enumNames().indexOf("Garbage");
        long[] counts = frames.stream()
                .mapToLong(frame -> frame.spaces().get(0).streams().get(states).summary()[item])
                .toArray();
        long threshold = counts[5];
        int crossing = IntStream.range(0, counts.length)
                .filter(at -> counts[at] >= threshold)
                .findFirst()
                .orElseThrow();
        assertThat(crossing).isGreaterThan(1);

        open(SIMULATION, true);
        click("Step");
        expectStatus("Paused at #0 ");
        pick("Stream of " + space.name(), stream.name());
        chooseIn("Options of " + space.name(), "Break on the summary…");
        String figure = space.name() + ": count of Garbage";
        pick("Figure", "count of Garbage");
        answer(Long.toString(threshold));
        choose("Resume the VM");
        expect("Notice", "Stopped at #" + crossing + ": " + figure + " crosses " + Counts.text(threshold));
        expectStatus("Paused at #" + crossing + " ");
        choose("First safepoint");
        expectStatus("#0 ");
        choose("Next breakpoint hit");
        expectStatus("#" + crossing + " ");
    }

    @Test
    void theStripAddsUpWhatTheHeadersShow() {
        open(SIMULATION, true);
        click("Step");
        expectStatus("Paused at #0 ");
        pick("Stream of Semispace 0", "Used");
        expect("Summary of Semispace 1", "0 B of ");
        String used = text("Summary of Semispace 0").split(" of ", -1)[0];
        expect("Timeline caption", "Heap use " + used + " of ");
    }
}
