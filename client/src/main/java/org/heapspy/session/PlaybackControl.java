package org.heapspy.session;

/** What the playback controls act on: one cursor, or two that are linked. For the Swing thread. */
public interface PlaybackControl {
    void toStart();

    void back();

    void forward();

    void toEnd();

    void togglePlay();

    boolean canPauseVm();

    /** Stops every VM, wherever the cursor is. */
    void pauseVm();

    boolean canResumeVm();

    /** Lets every VM run, wherever the cursor is. */
    void resumeVm();

    boolean canStepBack();

    /** Whether there is a present to go back to. */
    boolean isInPast();

    /** Whether the picture moves by itself. */
    boolean isMoving();

    double speed();

    /** Of playback and of a simulation, as a multiple of the default speed. */
    void setSpeed(double multiple);
}
