package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.heapspy.model.Report;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.testing.Heaps;
import org.junit.jupiter.api.Test;

class AllocationWindowTest extends WindowTestBase {
    @Test
    void stacksPastTheLimitsHaveOneRowAndANote() throws IOException {
        Path file = folder.resolve("run.heapspy");
        try (var writer = RecordingWriter.create(file, false, Heaps.run(1))) {
            writer.report(new Report.Allocations(List.of(
                    new Report.AllocationSite("Order", List.of("Shop.main:1"), 2048, false),
                    new Report.AllocationSite("", List.of(), 4096, false))));
        }
        open(file, false);

        tab("Allocation");

        expectRow("Table of allocation", "all other stacks", "4 KB");
        openRow("allocation", "Shop.main");
        click("Show Allocation");
        eventually(() -> assertThat(blocks()).containsExactlyInAnyOrder("all other stacks", "Shop.main", "Order"));
        expect("Note on the allocation", "added up in one row");
    }

    @Test
    void aProfilersSnapshotHasItsStacks() {
        open(SAMPLES.resolve("netbeans/alloc-stacks.nps"), false);

        tab("Allocation");

        expectRow("Table of allocation", "shop.Customer", "7.81 KB", "tracked");
        expect("Note on the allocation", "Every object was tracked");
    }
}
