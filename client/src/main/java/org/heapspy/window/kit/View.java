package org.heapspy.window.kit;

/** A part of the window. Views are polled, so that however fast frames come, each is brought up to date once per paint. */
public interface View {
    void refresh();
}
