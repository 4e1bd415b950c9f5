package org.heapspy.timeline;

/**
 * Receives the fraction of long work that is done, from 0 to 1. It cancels by throwing {@link CancellationException}.
 */
public interface Progress {
    Progress IGNORED = share -> {};

    void reached(double share);
}
