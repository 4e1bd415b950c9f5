package org.heapspy.javaheap;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.heapspy.model.GcHeader;
import org.heapspy.model.ObjectList;
import org.heapspy.model.Omission;
import org.heapspy.model.Root;
import org.heapspy.model.StackFrame;

/** The bytes and layouts of a Java heap: all that a dump or a frozen JVM supplies. Any thread may read it. */
public interface RawHeap {
    /** For the contents of an object that the source leaves out, and for the thread or the depth of a root that has none. */
    int ABSENT = -1;

    interface RootVisitor {
        /** A thread is a number below {@link #threads}, and its object is the root of the kind {@code THREAD}. Depth 0 is the innermost frame. */
        void root(Root.Kind kind, long address, int thread, int depth);
    }

    ObjectList objects();

    /** In the order of {@link ObjectList#classes}. */
    List<RawClass> classes();

    /** The position from which an instance's offsets count, or that of an array's first element. */
    long contents(int object);

    int length(int array);

    HeapLayout layout();

    /** The size of a reference in the source. */
    int referenceBytes();

    /** An integer, widened as Java would, or the bits of a float or double. A reference is an address, or 0. */
    long read(BasicType type, long position);

    /** Like {@link #read} for a reference, without the switch on the type. */
    long reference(long position);

    /** Copies some of an array's contents to the start of {@code to}, whose length is a multiple of 4. */
    void copy(long position, byte[] to, int bytes);

    /** Every root that the source knows, and the local variables of parked virtual threads. */
    void roots(RootVisitor visitor);

    int threads();

    /** The innermost first. Empty if the stack is not known. */
    List<StackFrame> frames(int thread);

    Set<Omission> omissions();

    default AddressIndex addressIndex() {
        return AddressIndex.of(objects());
    }

    default GcHeader header(int object) {
        return GcHeader.UNKNOWN;
    }

    /** Runs work that reads contents. It throws {@link UncheckedIOException} if those have changed since they were indexed. */
    default <T> T whileUnchanged(Supplier<T> work) {
        return work.get();
    }
}
