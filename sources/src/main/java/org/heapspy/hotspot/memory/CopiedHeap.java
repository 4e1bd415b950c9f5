package org.heapspy.hotspot.memory;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.HeapLayout;
import org.heapspy.javaheap.RawClass;
import org.heapspy.javaheap.RawHeap;
import org.heapspy.model.GcHeader;
import org.heapspy.model.ObjectList;
import org.heapspy.model.Omission;
import org.heapspy.model.Readings;
import org.heapspy.model.StackFrame;
import org.jspecify.annotations.Nullable;

/** The bytes and layouts of a JVM's heap, in a copy that was taken while the JVM was frozen. */
final class CopiedHeap implements RawHeap {
    private final Memory heap;
    private final HeapSample sample;
    private final ObjectHeaders headers;
    private final List<VmClass> classes;
    private final ObjectList objects;
    private final ThreadStacks stacks;
    private final Set<Omission> omissions = EnumSet.of(Omission.JVM_ROOTS);
    /** Caches the last area, as lookups are mostly in address order. Races are harmless: it is checked before use. */
    private HeapSample.@Nullable Area lastArea;

    /** If {@code roots} is null, the copy holds only the objects of one tile. */
    CopiedHeap(FrozenMemory jvm, HeapSample sample, WalkedObjects walked, @Nullable VmRoots roots) {
        this.sample = sample;
        headers = jvm.headers;
        heap = walked.heap;
        classes = List.copyOf(jvm.classes.all);
        objects = walked.list(classes, sample.extents());
        if (roots == null) {
            stacks = new ThreadStacks(objects.store(), 0, 0, List.of());
            omissions.add(Omission.OTHER_TILES);
        } else {
            stacks = roots.list(heap, objects, classes);
        }
        if (walked.skippedBytes() > 0) {
            omissions.add(Omission.UNREAD_OBJECTS);
        }
    }

    @Override
    public ObjectList objects() {
        return objects;
    }

    @Override
    public List<RawClass> classes() {
        return classes.stream().map(VmClass::raw).toList();
    }

    @Override
    public long contents(int object) {
        VmClass type = classes.get(objects.classOf(object));
        return objects.address(object) + (type.shape() == VmClass.Shape.ARRAY ? type.headerBytes() : 0);
    }

    @Override
    public int length(int array) {
        return headers.lengthOf(heap, objects.address(array));
    }

    @Override
    public HeapLayout layout() {
        return headers.layout();
    }

    @Override
    public int referenceBytes() {
        return headers.referenceBytes;
    }

    @Override
    public long read(BasicType type, long position) {
        return switch (type) {
            case OBJECT -> headers.reference(heap, position);
            case BOOLEAN, BYTE -> (byte) heap.u1(position);
            case CHAR -> heap.u2(position);
            case SHORT -> (short) heap.u2(position);
            case INT, FLOAT -> heap.i4(position);
            case LONG, DOUBLE -> heap.word(position);
        };
    }

    @Override
    public long reference(long position) {
        return headers.reference(heap, position);
    }

    @Override
    public void copy(long position, byte[] to, int bytes) {
        // A JVM's memory is read aligned, and compact headers leave the first element four bytes past a word.
        ByteBuffer words = ByteBuffer.wrap(to).order(ByteOrder.nativeOrder());
        for (int at = 0; at < bytes; at += Integer.BYTES) {
            words.putInt(at, heap.i4(position + at));
        }
    }

    @Override
    public void roots(RootVisitor visitor) {
        stacks.visit(visitor);
    }

    @Override
    public int threads() {
        return stacks.threads();
    }

    @Override
    public List<StackFrame> frames(int thread) {
        return stacks.frames(thread);
    }

    @Override
    public Set<Omission> omissions() {
        return omissions;
    }

    /** The JVM stops counting an object's age when it promotes it. */
    @Override
    public GcHeader header(int object) {
        long address = objects.address(object);
        HeapSample.Area area = lastArea;
        if (area == null || address < area.bottom() || address >= area.top()) {
            area = requireNonNull(sample.areaAt(address));
            lastArea = area;
        }
        GcHeader.Generation generation = area.generation();
        boolean young = generation == GcHeader.Generation.EDEN || generation == GcHeader.Generation.SURVIVOR;
        return new GcHeader(
                GcHeader.Colour.WHITE,
                generation,
                GcHeader.Condition.SOUND,
                young ? headers.ageOf(heap, address) : Readings.UNKNOWN,
                Readings.UNKNOWN,
                Readings.UNKNOWN);
    }
}
