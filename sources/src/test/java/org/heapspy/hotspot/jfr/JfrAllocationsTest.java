package org.heapspy.hotspot.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.heapspy.compose.AllocationSites;
import org.heapspy.hotspot.Gc;
import org.heapspy.model.Report;
import org.junit.jupiter.api.Test;

class JfrAllocationsTest {
    @Test
    void stacksPastTheLimitsAreAddedUpInALastRowAndKnownOnesStillCount() {
        var allocations = new JfrAllocations();
        for (int stack = 1; stack <= 50_001; stack++) {
            allocations.sampled(site(stack), stack);
        }
        allocations.sampled(site(1), 100_000);

        var report = (Report.Allocations) allocations.report(Gc.SERIAL).orElseThrow();

        assertThat(report.sites())
                .extracting(Report.AllocationSite::bytes)
                .hasSize(1001)
                .startsWith(100_001L, 50_000L, 49_999L);
        assertThat(report.sites().stream()
                        .mapToLong(Report.AllocationSite::bytes)
                        .sum())
                .isEqualTo(50_001L * 50_002 / 2 + 100_000);
        assertThat(report.sites().get(1000).stack()).isEmpty();
    }

    private static AllocationSites.Site site(int line) {
        return new AllocationSites.Site("Order", List.of("Shop.main:" + line));
    }
}
