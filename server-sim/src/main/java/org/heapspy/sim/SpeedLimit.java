package org.heapspy.sim;

import java.util.concurrent.TimeUnit;

/** Spaces a simulation's safepoints out, in its run and in real time, and tells it when to stop. */
final class SpeedLimit {
    private long intervalNanos;
    private long lastTurn = System.nanoTime() - TimeUnit.HOURS.toNanos(1);
    private volatile boolean stopped;
    private volatile StepSize stride;

    SpeedLimit(StepSize stride) {
        this.stride = stride;
    }

    StepSize stride() {
        return stride;
    }

    void setStride(StepSize wanted) {
        stride = wanted;
    }

    synchronized void set(double safepointsPerSecond) {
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

    synchronized void awaitTurn() {
        try {
            while (!stopped && System.nanoTime() - lastTurn < intervalNanos) {
                TimeUnit.NANOSECONDS.timedWait(this, intervalNanos - (System.nanoTime() - lastTurn));
            }
        } catch (InterruptedException e) {
            stopped = true;
        }
        lastTurn = System.nanoTime();
    }
}
