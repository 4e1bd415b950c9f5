package org.heapspy.hotspot.live;

import java.time.Duration;
import java.util.Optional;
import org.heapspy.model.Frame;
import org.heapspy.model.Omission;
import org.heapspy.model.Run;
import org.heapspy.model.Safepoint;
import org.heapspy.source.HeapCopier;
import org.heapspy.source.Sink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** One frame with all the objects of a running JVM. It freezes the JVM for as long as the copy takes, and forces no collection. */
public final class JvmObjectsSource implements Source {
    private final AttachedJvm jvm;
    private final Duration maxFreeze;
    private @Nullable Duration freeze;

    public JvmObjectsSource(long pid, Duration maxFreeze) {
        jvm = new AttachedJvm(pid);
        this.maxFreeze = maxFreeze;
    }

    @Override
    public void run(Sink sink) throws SourceException {
        Run run;
        HeapCopier.Snapshot snapshot;
        try (jvm) {
            run = jvm.attach();
            snapshot = jvm.snapshot(maxFreeze);
        }
        freeze = snapshot.freeze();
        Frame frame = snapshot.frame();
        sink.begin(run.withSpaces(frame.layouts()));
        if (snapshot.heap().omissions().contains(Omission.UNREAD_OBJECTS)) {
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
        jvm.processSamples().forEach(sample -> sink.report(sample.at(at.timeMicros(), 0, 0)));
    }

    @Override
    public Optional<Duration> freeze() {
        return Optional.ofNullable(freeze);
    }

    @Override
    public void close() {
        jvm.close();
    }
}
