package org.heapspy.hotspot.live;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.heapspy.model.Frame;
import org.heapspy.model.Omission;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Vm;
import org.heapspy.source.Control;
import org.heapspy.source.FrozenHeap;
import org.heapspy.source.HeapWalker;
import org.heapspy.source.RunState;
import org.heapspy.source.Sink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** One frame with all the objects of a running JVM. It freezes the JVM for as long as the copy takes, and forces no collection. */
public final class JvmObjectsSource implements Source {
    /** A collector that never rests may have objects on the move at every one. */
    private static final int MOST_FREEZES = 200;

    private final long pid;
    private final JvmSource jvm;

    public JvmObjectsSource(long pid) {
        this.pid = pid;
        jvm = new JvmSource(pid, Sampling.only(1), true);
    }

    @Override
    public void run(Sink sink) throws SourceException {
        var copier = new Copier();
        jvm.run(copier);
        if (copier.copy == null) {
            throw new SourceException("Cannot read the objects of JVM " + pid + ": " + copier.whyNot());
        }
        Frame frame = copier.copy.frame();
        sink.begin(requireNonNull(copier.run).withSpaces(frame.layouts()));
        if (requireNonNull(frame.objects()).omissions().contains(Omission.UNREAD_OBJECTS)) {
            sink.warning(Warning.of(Warning.Kind.HEAP_WALKED_IN_PART));
        }
        Safepoint at = frame.safepoint();
        sink.frame(new Frame(
                new Safepoint(0, at.event(), at.timeMicros(), 0, 0),
                frame.counts(),
                frame.spaces(),
                frame.readings(),
                null,
                frame.objects()));
    }

    @Override
    public void close() {
        jvm.close();
    }

    private final class Copier implements Sink {
        private final Control control = jvm.control().orElseThrow();
        private @Nullable Run run;
        private FrozenHeap.@Nullable Copy copy;
        private @Nullable String failure;
        private boolean jvmEnded;
        private int freezes;

        @Override
        public void begin(Run described) {
            run = described;
            if (described.traits().vm().collector() == Vm.Collector.Z) {
                fail("only ZGC itself can tell where its references point");
            } else if (!control.obstacle().isEmpty()) {
                fail(control.obstacle());
            }
        }

        @Override
        public void frame(Frame frame) {}

        @Override
        public void report(Report report) {
            jvmEnded |= report instanceof Report.Status status && status.state() == Report.ProgramState.ENDED;
        }

        @Override
        public void warning(Warning warning) {
            if (warning.kind() == Warning.Kind.MEMORY_UNREADABLE || warning.kind() == Warning.Kind.CANNOT_PAUSE) {
                fail(warning.name(0));
            }
        }

        @Override
        public void stateChanged(RunState state) {
            if (state != RunState.PAUSED) {
                return;
            }
            FrozenHeap frozen = jvm.heapWalker()
                    .flatMap(HeapWalker::frozenHeap)
                    .filter(each -> each.obstacle().isEmpty())
                    .orElse(null);
            if (frozen != null) {
                copy(frozen);
            } else if (++freezes < MOST_FREEZES) {
                control.step();
            } else {
                fail("its collector was moving them at each of " + MOST_FREEZES + " VM safepoints");
            }
        }

        private void copy(FrozenHeap frozen) {
            try {
                copy = frozen.copy(share -> {
                    if (jvm.isClosed()) {
                        throw new CancellationException();
                    }
                });
                jvm.close();
            } catch (CancellationException e) {
                jvm.close();
            } catch (IOException e) {
                jvmEnded |= e instanceof FrozenHeap.ReleasedException released && released.vmEnded;
                fail(String.valueOf(e.getMessage()));
            }
        }

        /** A dump is no cure for a JVM that has ended, and would crash one that has a watchdog. */
        String whyNot() {
            if (jvmEnded) {
                return "it ended before they were read.";
            } else if (failure == null) {
                return "the reading was interrupted.";
            }
            return jvm.watchdog()
                    .map(Watchdog::whyNotFrozen)
                    .orElse(failure.replaceFirst("\\.$", "") + ".\nTake a dump with 'jcmd " + pid
                            + " GC.heap_dump FILE', and open that.");
        }

        private void fail(String reason) {
            failure = failure == null ? reason : failure;
            jvm.close();
        }
    }
}
