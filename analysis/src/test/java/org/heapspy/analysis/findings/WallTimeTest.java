package org.heapspy.analysis.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class WallTimeTest {
    @Property(seed = "1")
    void eachMomentInWhichAnyThreadWaitsCountsOnce(@ForAll @Size(max = 100) List<@IntRange(max = 9999) Integer> waits) {
        var wall = new WallTime();
        var waiting = new BitSet();
        for (int wait : waits) {
            int before = waiting.cardinality();
            waiting.set(wait / 20, wait / 20 + wait % 20);
            assertThat(wall.add(wait / 20, wait / 20 + wait % 20)).isEqualTo(waiting.cardinality() - before);
        }
        assertThat(wall.micros()).isEqualTo(waiting.cardinality());
    }
}
