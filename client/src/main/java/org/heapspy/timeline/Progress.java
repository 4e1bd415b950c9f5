package org.heapspy.timeline;

/** Told how far long work has come, from 0 to 1. It stops the work by throwing {@link CancellationException}. */
public interface Progress {
    Progress IGNORED = share -> {};

    void reached(double share);
}
