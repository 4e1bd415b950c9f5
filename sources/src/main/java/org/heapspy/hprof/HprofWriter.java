package org.heapspy.hprof;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.heapspy.compose.ClassNames;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaField;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.javaheap.JavaThread;
import org.heapspy.javaheap.JavaValue;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Root;
import org.heapspy.model.Roots;
import org.heapspy.model.StackFrame;

/** Writes the reachable objects of a Java heap as a dump, in the form that HotSpot gives one. */
public final class HprofWriter {
    private static final int ID = DumpOutput.ID;
    /** The serial number of the empty stack that stands for every object's unknown allocation. */
    private static final int NO_TRACE = 1;

    private static final int OBJECTS_PER_CHECK = 1 << 16;
    /** A record's length has 32 bits, so HotSpot too cuts an array off there. */
    private static final long LONGEST_ARRAY_BYTES = 0xffffffffL - 1 - 2 * ID - 2 * Integer.BYTES;

    /** What the paths from the roots say of an object. */
    public interface Reachability {
        boolean isReachable(int object);

        /** Whether a root reaches it by way of another object. */
        boolean hasParent(int object);
    }

    private record Static(long name, BasicType type, long bits) {}

    private final JavaHeap heap;
    private final ObjectGraph graph;
    private final Reachability reachability;
    private final boolean withValues;
    private final DumpOutput out;
    /** By class: the fields of an instance in the format's order, which has a subclass's first. */
    private final JavaField[][] fields;

    private final int[] fieldBytes;

    /** Without values, each primitive field and element is 0. */
    public HprofWriter(
            JavaHeap heap, Reachability reachability, boolean withValues, Instant taken, WritableByteChannel channel) {
        this.heap = heap;
        this.reachability = reachability;
        this.withValues = withValues;
        graph = heap.graph();
        out = new DumpOutput(channel, taken);
        fields = heap.classes().stream()
                .map(type ->
                        type.lineage().flatMap(each -> ownFields(each).stream()).toArray(JavaField[]::new))
                .toArray(JavaField[][]::new);
        fieldBytes = Stream.of(fields)
                .mapToInt(all ->
                        Stream.of(all).mapToInt(field -> field.type().bytes(ID)).sum())
                .toArray();
    }

    /** Gives the number of objects, classes included. {@code progress} may stop it by throwing. */
    public long write(DoubleConsumer progress) throws IOException {
        List<JavaClass> classes =
                heap.classes().stream().filter(type -> idOf(type.object()) != 0).toList();
        Map<String, Integer> serials = new HashMap<>();
        Map<JavaClass, List<Static>> statics = new HashMap<>();
        // Readers expect all names and stacks before the first segment.
        for (JavaClass type : classes) {
            long name = out.string(ClassNames.stored(type.name()));
            serials.put(type.name(), type.index() + 1);
            out.record(DumpRecords.LOAD_CLASS, 2 * ID + 8)
                    .u4(type.index() + 1)
                    .id(idOf(type.object()))
                    .u4(NO_TRACE)
                    .id(name);
            statics.put(type, staticsOf(type));
            for (JavaField field : ownFields(type)) {
                out.string(field.name());
            }
        }
        writeStacks(serials);
        for (JavaClass type : classes) {
            writeClass(type, requireNonNull(statics.get(type)));
        }
        long count = classes.size();
        for (int object = 0; object < graph.size(); object++) {
            if (idOf(object) != 0 && !heap.isClass(object)) {
                writeObject(object);
                count++;
            }
            if (object % OBJECTS_PER_CHECK == 0) {
                progress.accept((double) object / graph.size());
            }
        }
        writeRoots();
        out.finish();
        return count;
    }

    /** 0 for what the dump leaves out. */
    private long idOf(int object) {
        return object != ObjectGraph.NONE
                        && reachability.isReachable(object)
                        && heap.classOf(object).object() != ObjectGraph.NONE
                ? graph.address(object)
                : 0;
    }

    private static List<JavaField> ownFields(JavaClass type) {
        return type.fields()
                .subList(
                        type.superclass().map(above -> above.fields().size()).orElse(0),
                        type.fields().size());
    }

    /** Includes the references that the JVM keeps for the class, so that their targets stay reachable. */
    private List<Static> staticsOf(JavaClass type) throws IOException {
        int mirror = type.object();
        List<Static> statics = new ArrayList<>();
        for (JavaValue value : heap.values(mirror).toList()) {
            long bits = value.type() == BasicType.OBJECT ? idOf(value.target()) : shown(value.bits());
            statics.add(new Static(out.string(value.name()), value.type(), bits));
        }
        int ofMirror = heap.classOf(mirror).references();
        for (int reference = 0; reference < graph.references(mirror); reference++) {
            int target = graph.target(mirror, reference);
            String name = idOf(target) == 0 || target == type.loader() || heap.isClass(target)
                    ? ""
                    : graph.referenceName(mirror, reference);
            if (name.equals("<constants>") || (reference < ofMirror && !name.isEmpty())) {
                String stored = reference < ofMirror ? "<" + name.replaceAll("[<>]", "") + ">" : DumpClasses.CONSTANTS;
                statics.add(new Static(out.string(stored), BasicType.OBJECT, idOf(target)));
            }
        }
        return statics;
    }

    private void writeStacks(Map<String, Integer> classSerials) throws IOException {
        out.record(DumpRecords.TRACE, 12).u4(NO_TRACE).u4(0).u4(0);
        Map<StackFrame, Long> ids = new HashMap<>();
        for (int thread = 0; thread < heap.threads().size(); thread++) {
            List<StackFrame> frames = heap.threads().get(thread).frames();
            for (StackFrame frame : frames) {
                if (ids.putIfAbsent(frame, ids.size() + 1L) == null) {
                    long method = out.string(frame.method());
                    long signature = out.string("()V");
                    long file = out.string(frame.file().isEmpty() ? "Unknown Source" : frame.file());
                    out.record(DumpRecords.FRAME, 4 * ID + 8)
                            .id(ids.size())
                            .id(method)
                            .id(signature)
                            .id(file);
                    out.u4(classSerials.getOrDefault(frame.className(), 0))
                            .u4(frame.line() > 0 ? (int) frame.line() : -1);
                }
            }
            out.record(DumpRecords.TRACE, 12 + (long) ID * frames.size())
                    .u4(traceOf(thread))
                    .u4(thread + 1)
                    .u4(frames.size());
            for (StackFrame frame : frames) {
                out.id(requireNonNull(ids.get(frame)));
            }
        }
    }

    private static int traceOf(int thread) {
        return NO_TRACE + 1 + thread;
    }

    private void writeClass(JavaClass type, List<Static> statics) throws IOException {
        List<JavaField> own = ownFields(type);
        long staticBytes =
                statics.stream().mapToLong(each -> ID + 1 + each.type.bytes(ID)).sum();
        out.subRecord(HeapRecords.CLASS, 7 * ID + 14 + staticBytes + (ID + 1L) * own.size())
                .id(idOf(type.object()))
                .u4(NO_TRACE);
        out.id(type.superclass().map(above -> idOf(above.object())).orElse(0L)).id(idOf(type.loader()));
        // Its signers, its protection domain and two reserved ids. Then no constant pool.
        out.id(0).id(0).id(0).id(0).u4(fieldBytes[type.index()]).u2(0).u2(statics.size());
        for (Static each : statics) {
            out.id(each.name).u1(HeapRecords.codeOf(each.type)).value(each.type, each.bits);
        }
        out.u2(own.size());
        for (JavaField field : own) {
            out.id(out.string(field.name())).u1(HeapRecords.codeOf(field.type()));
        }
    }

    private void writeObject(int object) throws IOException {
        JavaClass type = heap.classOf(object);
        BasicType elements = type.elements();
        if (elements != null) {
            writeArray(object, elements);
            return;
        }
        int bytes = fieldBytes[type.index()];
        out.subRecord(HeapRecords.INSTANCE, 2L * ID + 8 + bytes)
                .id(graph.address(object))
                .u4(NO_TRACE)
                .id(graph.address(type.object()))
                .u4(bytes);
        for (JavaField field : fields[type.index()]) {
            out.value(
                    field.type(),
                    field.type() == BasicType.OBJECT
                            ? idOf(graph.target(object, field.reference()))
                            : shown(heap.primitive(object, field, 0)));
        }
    }

    private void writeArray(int array, BasicType elements) throws IOException {
        int length = (int) Math.min(heap.length(array), LONGEST_ARRAY_BYTES / elements.bytes(ID));
        long bytes = ID + 8 + (long) length * elements.bytes(ID);
        if (elements == BasicType.OBJECT) {
            out.subRecord(HeapRecords.OBJECT_ARRAY, bytes + ID)
                    .id(graph.address(array))
                    .u4(NO_TRACE)
                    .u4(length)
                    .id(graph.address(heap.classOf(array).object()));
            for (int index = 0; index < length; index++) {
                out.id(idOf(graph.target(array, index)));
            }
        } else {
            out.subRecord(HeapRecords.PRIMITIVE_ARRAY, bytes + 1)
                    .id(graph.address(array))
                    .u4(NO_TRACE)
                    .u4(length)
                    .u1(HeapRecords.codeOf(elements));
            IntToLongFunction bits = withValues ? heap.elementBits(array) : index -> 0;
            for (int index = 0; index < length; index++) {
                out.value(elements, bits.applyAsLong(index));
            }
        }
    }

    private long shown(long bits) {
        return withValues ? bits : 0;
    }

    private void writeRoots() throws IOException {
        for (int thread = 0; thread < heap.threads().size(); thread++) {
            JavaThread each = heap.threads().get(thread);
            if (idOf(each.object()) != 0) {
                out.subRecord(HeapRecords.THREAD, ID + 8)
                        .id(idOf(each.object()))
                        .u4(thread + 1)
                        .u4(traceOf(thread));
                for (JavaThread.Local local : each.locals()) {
                    writeLocal(local, thread + 1);
                }
            }
        }
        Roots roots = graph.roots();
        for (int root = 0; root < roots.size(); root++) {
            long id = idOf(roots.object(root));
            if (id != 0 && roots.kind(root) == Root.Kind.SYSTEM_CLASS) {
                out.subRecord(HeapRecords.SYSTEM_CLASS, ID).id(id);
            } else if (id != 0 && roots.kind(root) == Root.Kind.JNI_GLOBAL) {
                out.subRecord(HeapRecords.JNI_GLOBAL, 2 * ID).id(id).id(0);
            } else if (id != 0
                    && roots.kind(root) != Root.Kind.THREAD
                    && !isOfWrittenThread(root)
                    && isNeeded(roots.kind(root), roots.object(root))) {
                out.subRecord(HeapRecords.UNKNOWN_ROOT, ID).id(id);
            }
        }
    }

    private boolean isOfWrittenThread(int root) {
        return heap.slotOfRoot(root)
                .filter(slot -> idOf(heap.threadObject(slot.thread())) != 0)
                .isPresent();
    }

    private void writeLocal(JavaThread.Local local, int threadSerial) throws IOException {
        long id = idOf(local.object());
        if (id == 0 || !isNeeded(local.kind(), local.object())) {
            return;
        }
        if (local.kind() == Root.Kind.NATIVE_STACK) {
            out.subRecord(HeapRecords.NATIVE_STACK, ID + 4).id(id).u4(threadSerial);
        } else {
            out.subRecord(local.kind() == Root.Kind.JNI_LOCAL ? HeapRecords.JNI_LOCAL : HeapRecords.JAVA_FRAME, ID + 8)
                    .id(id)
                    .u4(threadSerial)
                    .u4(local.depth());
        }
    }

    /** The format has no uncertain roots, so one is written only if nothing else holds its object. */
    private boolean isNeeded(Root.Kind kind, int object) {
        return kind.isCertain() || !reachability.hasParent(object);
    }
}
