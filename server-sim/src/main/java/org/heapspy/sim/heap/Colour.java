package org.heapspy.sim.heap;

/** How far a trace has come with an object. */
public enum Colour {
    /** Not reached. Every object is white between collections. */
    WHITE,
    /** Reached, and its references are still to be followed. */
    GREY,
    BLACK
}
