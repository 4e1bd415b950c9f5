package org.heapspy.javaheap;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.GcHeader;
import org.heapspy.model.GraphBuilder;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Omission;
import org.heapspy.model.StackFrame;
import org.jspecify.annotations.Nullable;

/**
 * A Java heap with typed reads, whether from a dump or from a frozen JVM. A read by field name accepts
 * {@link ObjectGraph#NONE} as the object and treats a missing field as null, so reads can be chained on any JDK's heap
 * in any state. Reads of numbers or text must run within {@link #whileUnchanged}.
 */
public final class JavaHeap implements HeapSnapshot {
    /** The most characters that any caller reads from a string. */
    public static final int LONGEST_TEXT = 1000;

    public static final String VIRTUAL_THREAD = "java.lang.VirtualThread";

    private static final Set<String> BOXES = Set.of(
            "java.lang.Boolean",
            "java.lang.Character",
            "java.lang.Float",
            "java.lang.Double",
            "java.lang.Byte",
            "java.lang.Short",
            "java.lang.Integer",
            "java.lang.Long");

    private final RawHeap raw;
    private final JavaClasses classes;
    private final JavaThreads threads;
    private final JavaReferences references;
    private final ObjectGraph graph;
    private final Set<Omission> omissions = EnumSet.noneOf(Omission.class);

    /** The offset of the high byte in a UTF-16 character, which follows the byte order of the JVM's processor. */
    private final int highByte;

    /** {@code progress} receives the fraction done, from 0 to 1, and may cancel the work by throwing. */
    public JavaHeap(RawHeap raw, DoubleConsumer progress) {
        this.raw = raw;
        classes = new JavaClasses(raw);
        var roots = new RootTable(raw, classes);
        threads = new JavaThreads(this, raw, roots);
        references = new JavaReferences(raw, classes, roots, threads);
        graph = GraphBuilder.build(raw.objects(), references, threads.roots(), progress);
        references.finish();
        omissions.addAll(raw.omissions());
        if (roots.lacksParkedStacks()) {
            omissions.add(Omission.PARKED_STACKS);
        }
        highByte = classesNamed("java.lang.StringUTF16")
                        .flatMap(type -> statics(type).stream())
                        .anyMatch(field ->
                                field.name().equals("HI_BYTE_SHIFT") && raw.read(field.type(), field.at()) != 0)
                ? 0
                : 1;
    }

    public static Optional<JavaHeap> of(@Nullable HeapSnapshot snapshot) {
        return snapshot instanceof JavaHeap heap ? Optional.of(heap) : Optional.empty();
    }

    @Override
    public ObjectGraph graph() {
        return graph;
    }

    @Override
    public Set<Omission> omissions() {
        return Collections.unmodifiableSet(omissions);
    }

    @Override
    public GcHeader header(int object) {
        return raw.header(object);
    }

    @Override
    public boolean isClass(int object) {
        return classes.describedBy(object) != null;
    }

    @Override
    public String name(int object) {
        return describedBy(object).map(JavaClass::name).orElse("");
    }

    /** Throws {@link UncheckedIOException}, with a message for the user, if the dump has changed since it was opened. */
    public <T> T whileUnchanged(Supplier<T> work) {
        return raw.whileUnchanged(work);
    }

    /** In the order of {@link ObjectList#classes}. */
    public List<JavaClass> classes() {
        return classes.all;
    }

    public Stream<JavaClass> classesNamed(String name) {
        return classes.all.stream().filter(type -> type.name().equals(name));
    }

    public JavaClass classOf(int object) {
        return classes.of(object);
    }

    /** The class that a {@code java.lang.Class} stands for. */
    public Optional<JavaClass> describedBy(int object) {
        return Optional.ofNullable(classes.describedBy(object));
    }

    /** A static field's reference number refers to the references of {@link JavaClass#object}. */
    public List<JavaField> statics(JavaClass type) {
        return classes.statics(type);
    }

    public List<JavaThread> threads() {
        return threads;
    }

    /** {@link JavaThread#object}, without reading the rest of the thread. */
    public int threadObject(int thread) {
        return threads.objectOf(thread);
    }

    /** The first thread whose stack passes a test, as a position among {@link #threads}. It reads no names and no locals. */
    public OptionalInt findThread(Predicate<List<StackFrame>> test) {
        return IntStream.range(0, threads.size())
                .filter(thread -> test.test(threads.framesOf(thread)))
                .findFirst();
    }

    /** Present if a root, by its position among the graph's, lies on a thread's stack. */
    public Optional<StackSlot> slotOfRoot(int root) {
        return threads.slotOfRoot(root);
    }

    /** Present if a reference is a local variable of a parked virtual thread. */
    public Optional<StackSlot> slotOf(int object, int reference) {
        return references.slotOf(object, reference);
    }

    /** The object that a field points to, or {@link ObjectGraph#NONE}. */
    public int reference(int object, String name) {
        int reference = field(object, name).map(JavaField::reference).orElse(ObjectGraph.NONE);
        return reference == ObjectGraph.NONE ? ObjectGraph.NONE : graph.target(object, reference);
    }

    /** What a primitive field holds, as {@link RawHeap#read} gives it. */
    public OptionalLong primitive(int object, String name) {
        JavaField field = field(object, name).orElse(null);
        return field == null || field.type() == BasicType.OBJECT || raw.contents(object) == RawHeap.ABSENT
                ? OptionalLong.empty()
                : OptionalLong.of(raw.read(field.type(), raw.contents(object) + field.at()));
    }

    /** Reads a primitive field of the object's own class, or gives {@code absent} if the source lacks the contents. */
    public long primitive(int object, JavaField field, long absent) {
        long contents = raw.contents(object);
        return contents == RawHeap.ABSENT ? absent : raw.read(field.type(), contents + field.at());
    }

    /** 0 if the object is not an array. */
    public int length(int array) {
        return array == ObjectGraph.NONE || classOf(array).elements() == null ? 0 : raw.length(array);
    }

    /** What an array of references holds at an index, or {@link ObjectGraph#NONE} if it has no such element. */
    public int element(int array, int index) {
        return index >= 0 && index < length(array) && classOf(array).elements() == BasicType.OBJECT
                ? graph.target(array, index)
                : ObjectGraph.NONE;
    }

    /** What an array holds at an index below its length, as {@link RawHeap#read} gives it. */
    public long elementBits(int array, int index) {
        return elementBits(array).applyAsLong(index);
    }

    /** A reader of the array's elements by index, which is faster for many reads. */
    public IntToLongFunction elementBits(int array) {
        BasicType type = requireNonNull(classOf(array).elements());
        long start = raw.contents(array);
        long step = type.bytes(raw.referenceBytes());
        return index -> raw.read(type, start + index * step);
    }

    /** Some of the elements of a {@code byte[]} or a {@code char[]}, each as one character. Fewer at the array's end. */
    public String characters(int array, int from, int most) {
        BasicType type = requireNonNull(classOf(array).elements());
        int step = type.bytes(0);
        int mask = type == BasicType.CHAR ? 0xffff : 0xff;
        long start = raw.contents(array) + (long) from * step;
        char[] text = new char[Math.max(0, Math.min(most, length(array) - from))];
        for (int at = 0; at < text.length; at++) {
            text[at] = (char) (raw.read(type, start + (long) at * step) & mask);
        }
        return new String(text);
    }

    /**
     * Copies as many bytes of a primitive array as fit, starting at byte {@code from}, and returns their number. The
     * length of {@code to} must be a multiple of 4. Equal arrays give equal bytes.
     */
    public int copyBytes(int array, long from, byte[] to) {
        long bytes = (long) raw.length(array)
                * requireNonNull(classOf(array).elements()).bytes(0);
        int count = (int) Math.min(to.length, bytes - from);
        raw.copy(raw.contents(array) + from, to, count);
        return count;
    }

    public HeapLayout layout() {
        return raw.layout();
    }

    /**
     * A string, a {@code char[]}, or the whole buffer of a {@code StringBuilder}. One that has more characters than
     * {@code most} is cut, and ends in an ellipsis.
     */
    public Optional<String> text(int object, int most) {
        boolean isString = object != ObjectGraph.NONE
                && (classOf(object).name().equals("java.lang.String")
                        || classOf(object).isOrExtends("java.lang.AbstractStringBuilder"));
        int array = isString ? reference(object, "value") : object;
        BasicType type = array == ObjectGraph.NONE ? null : classOf(array).elements();
        if (type != BasicType.CHAR && (type != BasicType.BYTE || !isString)) {
            return Optional.empty();
        }
        boolean wide = type == BasicType.BYTE && primitive(object, "coder").orElse(0) != 0;
        int length = length(array) / (wide ? 2 : 1);
        int shown = Math.min(length, most);
        String text = characters(array, 0, wide ? 2 * shown : shown);
        return Optional.of((wide ? widened(text) : text) + (length > most ? "…" : ""));
    }

    private String widened(String bytes) {
        char[] text = new char[bytes.length() / 2];
        for (int at = 0; at < text.length; at++) {
            text[at] = (char) (bytes.charAt(2 * at + highByte) << Byte.SIZE | bytes.charAt(2 * at + 1 - highByte));
        }
        return new String(text);
    }

    public static boolean isBox(JavaClass type) {
        return BOXES.contains(type.name()) && type.field("value").isPresent();
    }

    /** The value of a {@code Long}, an {@code Integer} or another box. */
    public Optional<Object> box(int object) {
        return field(object, "value")
                .filter(field -> BOXES.contains(field.owner()))
                .flatMap(field -> primitive(object, "value").stream()
                        .mapToObj(field.type()::boxed)
                        .findFirst());
    }

    /** The fields of an instance, the static fields of a class, or the elements of an array. */
    public Stream<JavaValue> values(int object) {
        return values(object, 0);
    }

    /** Skips the first {@code from} values without reading them. */
    public Stream<JavaValue> values(int object, int from) {
        JavaClass described = classes.describedBy(object);
        BasicType elements = classOf(object).elements();
        if (described != null) {
            return statics(described).stream().skip(from).map(field -> value(object, field, field.at()));
        } else if (elements != null) {
            return IntStream.range(from, length(object))
                    .mapToObj(index -> new JavaValue(
                            "[" + index + "]", elements, elementBits(object, index), element(object, index)));
        }
        return classOf(object).fields().stream()
                .skip(raw.contents(object) == RawHeap.ABSENT ? Long.MAX_VALUE : from)
                .map(field -> value(object, field, raw.contents(object) + field.at()));
    }

    /** Gives {@code unknown} if the dump has changed or is gone. Used for names, which a path can do without. */
    static <T> T readOr(T unknown, RawHeap raw, Supplier<T> work) {
        try {
            return raw.whileUnchanged(work);
        } catch (UncheckedIOException changed) {
            return unknown;
        }
    }

    private JavaValue value(int object, JavaField field, long position) {
        return new JavaValue(
                field.name(),
                field.type(),
                raw.read(field.type(), position),
                field.reference() == ObjectGraph.NONE ? ObjectGraph.NONE : graph.target(object, field.reference()));
    }

    private Optional<JavaField> field(int object, String name) {
        return object == ObjectGraph.NONE || classOf(object).elements() != null
                ? Optional.empty()
                : classOf(object).field(name);
    }
}
