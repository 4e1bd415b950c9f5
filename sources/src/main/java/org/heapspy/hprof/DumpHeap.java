package org.heapspy.hprof;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.heapspy.column.ColumnStore;
import org.heapspy.column.LongMap;
import org.heapspy.compose.AddressTiles;
import org.heapspy.javaheap.AddressIndex;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.HeapLayout;
import org.heapspy.javaheap.RawClass;
import org.heapspy.javaheap.RawHeap;
import org.heapspy.model.HeapClass;
import org.heapspy.model.ObjectList;
import org.heapspy.model.Omission;
import org.heapspy.model.Root;
import org.heapspy.model.StackFrame;
import org.heapspy.reading.UnsupportedInputException;

/** The bytes and layouts of a dump. */
final class DumpHeap implements RawHeap {
    private final DumpRecords dump;
    private final DumpFile file;
    private final HeapRecords records;
    private final DumpObjects index;
    private final ObjectList objects;
    private final Set<Omission> omissions = EnumSet.of(Omission.CLASS_FIELDS);

    DumpHeap(DumpRecords dump, DumpObjects index, ColumnStore store, boolean whole) throws UnsupportedInputException {
        this.dump = dump;
        this.index = index;
        file = dump.file;
        records = new HeapRecords(file);
        List<HeapClass> classes =
                index.classes.all.stream().map(RawClass::identity).toList();
        var unplaced = new ObjectList(index.table, classes, List.of(), store);
        objects = unplaced.within(AddressTiles.extentsOf(unplaced));
        if (!whole) {
            omissions.add(Omission.UNREAD_OBJECTS);
        }
    }

    @Override
    public ObjectList objects() {
        return objects;
    }

    @Override
    public List<RawClass> classes() {
        return index.classes.all;
    }

    @Override
    public long contents(int object) {
        long at = index.positions.get(object);
        int tag = file.u1(at);
        return tag == HeapRecords.CLASS ? ABSENT : records.contents(at, tag);
    }

    @Override
    public int length(int array) {
        return (int) Math.min(Integer.MAX_VALUE - 1, records.arrayLength(index.positions.get(array)));
    }

    @Override
    public HeapLayout layout() {
        return index.layout;
    }

    @Override
    public int referenceBytes() {
        return file.idSize;
    }

    @Override
    public long read(BasicType type, long position) {
        return file.read(type, position);
    }

    @Override
    public long reference(long position) {
        return file.id(position);
    }

    @Override
    public void copy(long position, byte[] to, int bytes) {
        file.copy(position, to, bytes);
    }

    @Override
    public void roots(RootVisitor visitor) {
        var threadsBySerial = new LongMap();
        IntStream.range(0, threads())
                .forEach(thread -> threadsBySerial.put(serialIn(index.threads.get(thread)), thread));
        for (long root = 0; root < index.roots.size(); root++) {
            long at = index.roots.get(root);
            Root.Kind kind = kindOf(file.u1(at));
            boolean hasFrame = kind == Root.Kind.LOCAL_VARIABLE || kind == Root.Kind.JNI_LOCAL;
            boolean hasThread = hasFrame || kind == Root.Kind.NATIVE_STACK || kind == Root.Kind.THREAD;
            visitor.root(
                    kind,
                    records.id(at),
                    hasThread ? (int) threadsBySerial.get(serialIn(at)) : ABSENT,
                    hasFrame ? Math.max(ABSENT, file.i4(at + 5 + file.idSize)) : ABSENT);
        }
    }

    @Override
    public int threads() {
        return (int) index.threads.size();
    }

    @Override
    public List<StackFrame> frames(int thread) {
        return dump.stack(serialIn(index.threads.get(thread)));
    }

    @Override
    public Set<Omission> omissions() {
        return omissions;
    }

    @Override
    public AddressIndex addressIndex() {
        return index.takeAddresses().orElseGet(RawHeap.super::addressIndex);
    }

    @Override
    public <T> T whileUnchanged(Supplier<T> work) {
        try {
            return file.whileUnchanged(work::get);
        } catch (IOException e) {
            throw new UncheckedIOException("The dump " + e.getMessage(), e);
        }
    }

    /** The dump's number for the thread of a root. */
    private long serialIn(long root) {
        return file.u4(root + 1 + file.idSize);
    }

    private static Root.Kind kindOf(int tag) {
        return switch (tag) {
            case HeapRecords.JNI_GLOBAL -> Root.Kind.JNI_GLOBAL;
            case HeapRecords.JNI_LOCAL -> Root.Kind.JNI_LOCAL;
            case HeapRecords.JAVA_FRAME -> Root.Kind.LOCAL_VARIABLE;
            case HeapRecords.NATIVE_STACK, HeapRecords.THREAD_BLOCK -> Root.Kind.NATIVE_STACK;
            case HeapRecords.SYSTEM_CLASS -> Root.Kind.SYSTEM_CLASS;
            case HeapRecords.MONITOR -> Root.Kind.MONITOR;
            case HeapRecords.THREAD -> Root.Kind.THREAD;
            default -> Root.Kind.OTHER;
        };
    }
}
