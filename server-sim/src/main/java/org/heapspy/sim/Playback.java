package org.heapspy.sim;

import java.util.concurrent.TimeUnit;

/** Holds a simulation's step size, its pace in real time and its stop flag. */
final class SpeedLimit {
    private long intervalNanos;
    private long lastSafepointNanos = System.nanoTime() - TimeUnit.HOURS.toNanos(1);
    private volatile boolean stopped;
    private volatile StepSize stepSize;

    SpeedLimit(StepSize stepSize) {
        this.stepSize = stepSize;
    }

    StepSize stepSize() {
        return stepSize;
    }

    void setStride(StepSize wanted) {
        stepSize = wanted;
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
