package org.heapspy.query;

/** A query that cannot be run as it is written. The message is for the user. */
public final class QueryMistake extends Exception {
    private static final long serialVersionUID = 1;

    QueryMistake(String message) {
        super(message);
    }
}
