package org.heapspy.source;

/** Something that the user should know about a source that could still be read. */
public record Warning(String text, boolean dataLost) {

    public static Warning note(String text) {
        return new Warning(text, false);
    }

    public static Warning loss(String text) {
        return new Warning(text, true);
    }
}
