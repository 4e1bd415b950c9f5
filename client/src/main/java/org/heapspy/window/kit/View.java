package org.heapspy.window.kit;

/** A part of the window. Views are polled, so each is refreshed once per paint however fast frames arrive. */
public interface View {
    void refresh();
}
