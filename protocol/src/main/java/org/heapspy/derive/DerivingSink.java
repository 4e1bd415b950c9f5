package org.heapspy.derive;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.source.ForwardingSink;
import org.heapspy.source.Sink;
import org.jspecify.annotations.Nullable;

/** Adds derived collections to what a source yields. Closing it reports those that are still open. */
public final class DerivingSink extends ForwardingSink implements AutoCloseable {
    private @Nullable CollectionDeriver deriver;

    public DerivingSink(Sink next) {
        super(next);
    }

    @Override
    public void begin(Run run) {
        deriver = new CollectionDeriver(run, this::report);
        super.begin(run);
    }

    @Override
    public void frame(Frame frame) {
        super.frame(frame);
        requireNonNull(deriver).add(frame);
    }

    @Override
    public void close() {
        Optional.ofNullable(deriver).ifPresent(CollectionDeriver::finish);
    }
}
