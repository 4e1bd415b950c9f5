package org.heapspy.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.workload.WorkloadKind;

class SimulationTest {
    private Simulation simulation;

    @Property(seed = "3", tries = 20)
    void noReachableObjectIsLostOrChanged(
            @ForAll CollectorKind collector, @ForAll WorkloadKind workload, @ForAll long seed) {
        List<String> before = new ArrayList<>();
        List<String> after = new ArrayList<>();
        simulation = new Simulation(new SimSettings(collector, workload, seed, 64 << 10, 256), (event, caption) -> {
            assertThat(event).isNotEqualTo(Simulation.OUT_OF_MEMORY);
            if (event.equals(Simulation.GC_START) || event.equals(Simulation.GC_END)) {
                (event.equals(Simulation.GC_START) ? before : after).add(graph(simulation.heap()));
            }
        });
        simulation.run(() -> after.size() < 5);
        assertThat(after).isEqualTo(before).doesNotHaveDuplicates();
    }

    /** The reachable objects and their references, by identity and so apart from where they lie. */
    private static String graph(Heap heap) {
        var text = new StringBuilder();
        Set<Integer> seen = new HashSet<>();
        Deque<Integer> pending = new ArrayDeque<>();
        for (int root = 0; root < Heap.ROOTS; root++) {
            pending.add(heap.root(root));
        }
        while (!pending.isEmpty()) {
            int object = pending.remove();
            text.append(object == Heap.NULL ? 0 : heap.identity(object)).append(' ');
            if (object != Heap.NULL && seen.add(object)) {
                assertThat(heap.isIntact(object)).isTrue();
                for (int slot = 0; slot < heap.referenceCount(object); slot++) {
                    pending.add(heap.reference(object, slot));
                }
            }
        }
        return text.toString();
    }
}
