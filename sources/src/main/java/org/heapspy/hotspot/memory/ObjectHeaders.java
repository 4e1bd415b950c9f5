package org.heapspy.hotspot.memory;

import org.heapspy.javaheap.HeapLayout;
import org.heapspy.model.Readings;

/** How this JVM encodes an object's header and a reference. */
final class ObjectHeaders {
    final int referenceBytes;

    private final int alignment;
    private final boolean compact;
    private final boolean narrowClasses;
    private final long classAt;
    private final long classBase;
    private final int classShift;
    private final int classInMark;
    private final long referenceBase;
    private final int referenceShift;
    private final int lockMask;
    private final int unlocked;
    private final int forwarded;
    private final int ageShift;
    private final int ageMask;

    ObjectHeaders(VmTables tables, Memory memory) {
        alignment = memory.i4(tables.flag("ObjectAlignmentInBytes"));
        compact = tables.isOn(memory, "UseCompactObjectHeaders");
        narrowClasses = compact || tables.isOn(memory, "UseCompressedClassPointers");
        classAt = tables.field("oopDesc::_metadata._klass");
        classBase = memory.word(
                tables.field("CompressedKlassPointers::_base", "CompressedKlassPointers::_narrow_klass._base"));
        classShift = memory.i4(
                tables.field("CompressedKlassPointers::_shift", "CompressedKlassPointers::_narrow_klass._shift"));
        classInMark = compact ? tables.constant("markWord::klass_shift") : 0;
        referenceBytes = tables.isOn(memory, "UseCompressedOops") ? Integer.BYTES : Long.BYTES;
        referenceBase = memory.word(tables.field("CompressedOops::_base", "CompressedOops::_narrow_oop._base"));
        referenceShift = memory.i4(tables.field("CompressedOops::_shift", "CompressedOops::_narrow_oop._shift"));
        lockMask = tables.constant("markWord::lock_mask_in_place");
        unlocked = tables.constant("markWord::unlocked_value");
        forwarded = tables.constant("markWord::marked_value");
        ageShift = tables.constant("markWord::age_shift");
        ageMask = tables.constant("markWord::age_mask");
    }

    /** The address of an object's class in the JVM, or 0. */
    long classOf(Memory heap, long object) {
        if (!narrowClasses) {
            return heap.word(object + classAt);
        }
        long narrow = compact ? heap.word(object) >>> classInMark : heap.u4(object + classAt);
        return narrow == 0 ? 0 : classBase + (narrow << classShift);
    }

    int lengthOf(Memory heap, long array) {
        return heap.i4(array + classAt + classBytes());
    }

    /** The smallest object size, which is enough to hold the class pointer. */
    int leastBytes() {
        return (int) aligned(classAt + classBytes());
    }

    HeapLayout layout() {
        int header = (int) classAt + classBytes();
        // Before JDK 22 the elements of an array start at a whole word.
        return new HeapLayout(
                header,
                compact ? header + Integer.BYTES : (header + Integer.BYTES + 7) & -8,
                referenceBytes,
                alignment);
    }

    long aligned(long bytes) {
        return (bytes + alignment - 1) & -alignment;
    }

    /** The address that a field holds, or 0. */
    long reference(Memory heap, long field) {
        return referenceBytes == Long.BYTES ? heap.word(field) : widened(heap.u4(field));
    }

    long widened(long narrow) {
        return narrow == 0 ? 0 : referenceBase + (narrow << referenceShift);
    }

    boolean isUnlocked(Memory heap, long object) {
        return (heap.word(object) & lockMask) == unlocked;
    }

    /** Where a collector has copied it, or 0. */
    long forwardee(Memory heap, long object) {
        long mark = heap.word(object);
        return (mark & lockMask) == forwarded ? mark & ~lockMask : 0;
    }

    /** Unknown while locking has displaced the mark word. */
    long ageOf(Memory heap, long object) {
        return compact || isUnlocked(heap, object) ? heap.word(object) >>> ageShift & ageMask : Readings.UNKNOWN;
    }

    private int classBytes() {
        if (compact) {
            return 0;
        }
        return narrowClasses ? Integer.BYTES : Long.BYTES;
    }
}
