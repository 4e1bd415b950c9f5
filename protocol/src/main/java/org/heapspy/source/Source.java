package org.heapspy.source;

import java.time.Duration;
import java.util.Optional;

/** Something that yields frames: a server, a simulation or a file. Making one does no I/O, and it runs once. */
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

    /** How long it froze a VM to read its objects. Present from when it describes its run. */
    default Optional<Duration> freeze() {
        return Optional.empty();
    }

    /** Present once a running VM's memory is being read. */
    default Optional<HeapWalker> heapWalker() {
        return Optional.empty();
    }

    /** Whether a server whose run has ended is no longer there, so that whatever answers in its place is a new run. It may do I/O. */
    default boolean hasGone() {
        return false;
    }

    /** Whether a server that can list its objects is to do so, from now on. It does unless it is told otherwise. */
    default void askForObjects(boolean wanted) {}

    /** Slows a source that makes its own time, such as a simulation. Until this is called, it runs flat out. */
    default void playAt(double safepointsPerSecond) {}

    /** Makes {@link #run} return, and waits until a watched VM has been left running. Any thread may call it, the sink included. */
    @Override
    void close();
}
