package org.heapspy.javaheap;

import java.util.List;
import org.heapspy.model.StackFrame;

/**
 * Where on a stack a reference lies.
 *
 * @param thread a position among {@link JavaHeap#threads}
 * @param callers its frame, and then those that called it. Empty if the frame is not known
 */
public record StackSlot(int thread, List<StackFrame> callers) {}
