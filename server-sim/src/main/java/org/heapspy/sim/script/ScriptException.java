package org.heapspy.sim.script;

import org.heapspy.source.SourceException;

/** A faulty line of a scenario or a lesson. The message is the cause. */
public final class ScriptException extends Exception {
    private static final long serialVersionUID = 1;

    private final int line;

    public ScriptException(int line, String cause) {
        super(cause);
        this.line = line;
    }

    /** The line number, from 1. */
    public int line() {
        return line;
    }

    public SourceException in(String file) {
        return new SourceException(file + ", line " + line + ": " + getMessage(), this);
    }
}
