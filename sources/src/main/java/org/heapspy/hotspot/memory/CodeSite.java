package org.heapspy.hotspot.memory;

import java.util.List;
import java.util.Map;

/** What a return address in generated code says of its frame. A place is HotSpot's number for a register or a stack slot. */
sealed interface CodeSite {
    /**
     * Of a compiled method or a native method's wrapper.
     *
     * @param scopes the innermost first
     * @param unnamed the references that are in no scope: locked objects, the fields of objects that were never allocated,
     *     and the compiler's own copies
     */
    record Compiled(long frameBytes, List<Scope> scopes, List<Slot> unnamed) implements CodeSite {}

    /** Of the runtime. {@code savedIn} gives the place where it has put each of its caller's registers. */
    record Stub(long frameBytes, Map<Integer, Integer> savedIn) implements CodeSite {}

    /** The true return address has been moved to this offset in the frame. */
    record Deoptimized(long returnAddressAt) implements CodeSite {}

    /** Native code has called Java, and the anchor of the Java frames before that lies at this offset in the frame. */
    record Upcall(long anchorAt) implements CodeSite {}

    /** Such as the barrier that stands in for the frames that a running virtual thread has left in the heap. */
    record Frameless() implements CodeSite {}

    /** A call, which may have been inlined, with the references that it holds. {@code constants} are addresses. */
    record Scope(VmMethods.Call call, List<Slot> slots, List<Long> constants) {}

    record Slot(int place, boolean narrow) {}
}
