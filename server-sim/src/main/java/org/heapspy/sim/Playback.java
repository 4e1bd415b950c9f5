package org.heapspy.sim;

import java.util.concurrent.TimeUnit;

/** The user's playback settings for a simulation: its step size, its speed, and whether it has been stopped. */
final class Playback {
    private long intervalNanos;
    private long lastSafepointNanos = System.nanoTime() - TimeUnit.HOURS.toNanos(1);
    private volatile boolean stopped;
    private volatile StepSize stepSize;

    Playback(StepSize stepSize) {
        this.stepSize = stepSize;
    }

    StepSize stepSize() {
        return stepSize;
    }

    void setStepSize(StepSize wanted) {
        stepSize = wanted;
    }

    synchronized void setSpeed(double safepointsPerSecond) {
        intervalNanos = (long) (1e9 / safepointsPerSecond);
        notifyAll();
    }

    synchronized void stop() {
        stopped = true;
        notifyAll();
    }

    boolean isStopped() {
        return stopped;
    }

    synchronized void awaitNextSafepoint() {
        try {
            while (!stopped && System.nanoTime() - lastSafepointNanos < intervalNanos) {
                TimeUnit.NANOSECONDS.timedWait(this, intervalNanos - (System.nanoTime() - lastSafepointNanos));
            }
        } catch (InterruptedException e) {
            stopped = true;
        }
        lastSafepointNanos = System.nanoTime();
    }
}
