package org.heapspy.source;

import java.time.Duration;
import java.util.Optional;

/** Yields frames from a server, a simulation or a file. Constructing a source does no I/O, and it can run only once. */
public interface Source extends AutoCloseable {

    /** Feeds the sink, on the calling thread, until the source ends or is closed. */
    void run(Sink sink) throws SourceException;

    /** Present for a live source, which has no known end. */
    default Optional<Control> control() {
        return Optional.empty();
    }

    /** Present for a running VM that can count its objects. */
    default Optional<ClassCounter> classCounter() {
        return Optional.empty();
    }

    /** Present for a running VM that can dump its heap. */
    default Optional<HeapDumper> heapDumper() {
        return Optional.empty();
    }

    /** Present once a running VM's objects can be copied. */
    default Optional<HeapCopier> heapCopier() {
        return Optional.empty();
    }

    /** How long the source froze a VM to read its objects. Available once it has described its run. */
    default Optional<Duration> freeze() {
        return Optional.empty();
    }

    /** Present once a running VM's memory is being read. */
    default Optional<HeapWalker> heapWalker() {
        return Optional.empty();
    }

    /** Whether a finished run's server has gone, so that any server now at its address is a new run. May do I/O. */
    default boolean hasGone() {
        return false;
    }

    /** Turns object lists on or off, for a server that can send them. They are on by default. */
    default void askForObjects(boolean wanted) {}

    /** Sets the pace of a source that controls its own timing, such as a simulation. The default is full speed. */
    default void playAt(double safepointsPerSecond) {}

    /** Makes {@link #run} return, and waits until a watched VM has been left running. Any thread may call it, the sink included. */
    @Override
    void close();
}
