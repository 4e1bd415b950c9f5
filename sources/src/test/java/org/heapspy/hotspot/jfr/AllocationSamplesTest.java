package org.heapspy.hotspot.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.heapspy.compose.AllocationSites;
import org.heapspy.hotspot.jfr.AllocationSamples.Allocator;
import org.junit.jupiter.api.Test;

class AllocationSamplesTest {
    private static final Allocator VIRTUAL = new Allocator(100, true);

    private final Map<String, Long> bytes = new HashMap<>();
    private final AllocationSamples samples =
            new AllocationSamples((site, weight) -> bytes.merge(site.className(), weight, Long::sum));

    @Test
    void aThreadsFirstSampleLosesWhatCameBeforeTheRecordingAndANewThreadsLosesNothing() {
        var old = new Allocator(1, false);
        var young = new Allocator(2, false);
        samples.total(new Allocator(3, false), 10, 0);
        samples.total(old, 11, 4000);
        sample(old, 30, "Later", 7);
        sample(old, 20, "First", 4005);
        sample(young, 40, "Young", 50);
        samples.total(young, 99, 50);
        samples.total(old, 100, 4012);

        assertThat(samples.finish()).isZero();
        assertThat(bytes).isEqualTo(Map.of("First", 5L, "Later", 7L, "Young", 50L));
    }

    @Test
    void aLargeObjectOfAVirtualThreadIsNotTakenForACarriersFirstSample() {
        for (int carrier = 1; carrier <= 2; carrier++) {
            samples.total(new Allocator(carrier, true), 10, 4000);
            samples.total(new Allocator(carrier, true), 100, 4000 + 4510);
            sample(VIRTUAL, 20 + carrier, "Small", 4005);
            sample(VIRTUAL, 30 + carrier, "Small", 5);
        }
        sample(VIRTUAL, 50, "Large", 9000);

        assertThat(samples.finish()).isZero();
        assertThat(bytes).isEqualTo(Map.of("Small", 20L, "Large", 9000L));
    }

    @Test
    void withoutTotalsWhatMayBeOldIsLeftOutAndCounted() {
        sample(new Allocator(1, false), 1, "Old", 300);
        sample(VIRTUAL, 2, "Old", 4000);
        sample(VIRTUAL, 3, "Old", 3000);
        for (int nanos = 4; nanos < 10; nanos++) {
            sample(VIRTUAL, nanos, "New", 5);
        }

        assertThat(samples.finish()).isEqualTo(7300);
        assertThat(bytes).isEqualTo(Map.of("New", 30L));
    }

    private void sample(Allocator by, long nanos, String className, long weight) {
        samples.sampled(by, nanos, new AllocationSites.Site(className, List.of()), weight);
    }
}
