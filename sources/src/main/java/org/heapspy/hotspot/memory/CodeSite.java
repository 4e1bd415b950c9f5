package org.heapspy.hotspot.memory;

import java.util.List;
import java.util.Map;

/**
 * Describes the stack frame for a return address in generated code. A place is HotSpot's number for a register or a
 * stack slot.
 */
sealed interface CodeSite {
    /**
     * The frame of a compiled method or of a native method's wrapper.
     *
     * @param scopes the innermost first
     * @param unnamed the references that are in no scope: locked objects, the fields of objects that were never allocated,
     *     and the compiler's own copies
     */
    record Compiled(long frameBytes, List<Scope> scopes, List<Slot> unnamed) implements CodeSite {}

    /** A runtime stub's frame. {@code savedIn} maps each of the caller's registers to the place where it is saved. */
    record Stub(long frameBytes, Map<Integer, Integer> savedIn) implements CodeSite {}

    /** The true return address has been moved to this offset in the frame. */
    record Deoptimized(long returnAddressAt) implements CodeSite {}

    /** Native code has called Java, and the anchor of the Java frames before that lies at this offset in the frame. */
    record Upcall(long anchorAt) implements CodeSite {}

    /** Code without a frame, such as the return barrier for frames that a running virtual thread left in the heap. */
    record Frameless() implements CodeSite {}

    /** A call, which may have been inlined, with the references that it holds. {@code constants} are addresses. */
    record Scope(VmMethods.Call call, List<Slot> slots, List<Long> constants) {}

    record Slot(int place, boolean narrow) {}
}
