package org.heapspy.javaheap;

import java.util.List;
import org.heapspy.model.Root;
import org.heapspy.model.Secrets;
import org.heapspy.model.StackFrame;

/**
 * A thread with its stack.
 *
 * @param object its {@code Thread}, or {@link ObjectGraph#NONE}
 * @param frames the innermost first. Empty if the source does not show them
 */
public record JavaThread(int object, String name, boolean virtual, List<StackFrame> frames, List<Local> locals) {
    /** An object that the stack holds. {@code depth} is a position among the frames, or {@link RawHeap#ABSENT}. */
    public record Local(Root.Kind kind, int depth, int object) {}

    public JavaThread {
        name = Secrets.maskThreadName(name);
    }
}
