package org.heapspy.source;

/** A source could not be read. The message is for the user, and gives the cause and then the fix. */
public final class SourceException extends Exception {
    private static final long serialVersionUID = 1;

    public SourceException(String message) {
        super(message);
    }

    public SourceException(String message, Throwable cause) {
        super(message, cause);
    }

    public static SourceException outOfMemory(String source, OutOfMemoryError cause) {
        return new SourceException(
                source + " needs more memory than heapspy has. Give Java more, as in JAVA_OPTS=-Xmx4g.", cause);
    }
}
