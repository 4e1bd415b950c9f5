package org.heapspy.hotspot.memory;

/** The JVM's tables lack a name that we need. */
final class UnknownJvmException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnknownJvmException(String name) {
        super("this JVM does not describe " + name);
    }
}
