package org.heapspy.hotspot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.heapspy.hotspot.live.JvmSource;
import org.heapspy.hotspot.live.Sampling;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.GcCollection;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.heapspy.model.Sighting;
import org.heapspy.source.Control;
import org.heapspy.source.FrozenHeap;
import org.heapspy.source.RunState;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Planted;

/** A JVM that is watched through its memory, with the steps that tests take. */
final class SampledJvm implements AutoCloseable {
    final JvmSource source;
    final Collected seen;
    final Control control;

    SampledJvm(Process jvm, Sampling sampling) {
        source = new JvmSource(jvm.pid(), sampling, false);
        seen = Collected.watching(source);
        control = source.control().orElseThrow();
        seen.awaitFrames(1);
    }

    FrozenHeap pause() {
        control.pause();
        return awaitFreeze(-1);
    }

    FrozenHeap step() {
        long from = frozenHeap().safepoint();
        control.step();
        return awaitFreeze(from);
    }

    /** To the start of the next collection. */
    FrozenHeap stepToCollection() {
        FrozenHeap frozen = step();
        while (seen.last().readings().phase() != Readings.Phase.BEFORE) {
            frozen = step();
        }
        return frozen;
    }

    Sighting lastSighting() {
        List<Sighting> trail = source.heapWalker().orElseThrow().trail();
        return trail.get(trail.size() - 1);
    }

    GcCollection lastCollection() {
        List<GcCollection> all = seen.reports(GcCollection.class);
        return all.get(all.size() - 1);
    }

    static JavaHeap objectsOf(FrozenHeap frozen) throws IOException {
        return (JavaHeap) frozen.copy(share -> {}).frame().objects();
    }

    static IntStream instances(JavaHeap heap, String nested) {
        ObjectGraph graph = heap.graph();
        String name = Planted.class.getName() + "$" + nested;
        return IntStream.range(0, graph.size())
                .filter(object -> graph.className(graph.classOf(object)).equals(name));
    }

    @Override
    public void close() {
        source.close();
    }

    private FrozenHeap frozenHeap() {
        return source.heapWalker().orElseThrow().frozenHeap().orElseThrow();
    }

    private FrozenHeap awaitFreeze(long after) {
        eventually(() -> {
            assertThat(seen.failure).isNull();
            assertThat(control.state()).as("%s", seen.warnings).isEqualTo(RunState.PAUSED);
            assertThat(frozenHeap().safepoint()).isGreaterThan(after);
        });
        return frozenHeap();
    }
}
