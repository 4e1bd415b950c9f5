package org.heapspy.source;

/** What a live source is doing. */
public enum RunState {
    CONNECTING,
    RUNNING,
    /** On its way to the safepoint at which it will stop, after a pause request or during a step. */
    PAUSING,
    PAUSED,
    ENDED
}
