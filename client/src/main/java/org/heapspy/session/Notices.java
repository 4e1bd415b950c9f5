package org.heapspy.session;

import org.heapspy.observe.Property;

/** The latest message for the status bar. */
public final class Notices {
    private final Property<String> latest = new Property<>("");

    public String latest() {
        return latest.get();
    }

    public void show(String text) {
        latest.set(text);
    }

    public void clear() {
        show("");
    }
}
