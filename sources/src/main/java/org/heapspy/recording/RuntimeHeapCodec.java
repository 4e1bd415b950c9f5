package org.heapspy.recording;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.function.IntPredicate;
import org.heapspy.model.GcHeader;
import org.heapspy.model.Limits;
import org.heapspy.model.PointerKind;
import org.heapspy.model.Readings;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.RuntimeHeapBuilder;
import org.heapspy.wire.GarbledException;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of a runtime's objects: the names, the objects and the roots that differ from those of the last
 * heap.
 */
final class RuntimeHeapCodec {
    // An object's flags. The lowest two bits are 0, or else its colour plus 1.
    private static final int COLOUR = 3;
    private static final int ID = 4;
    private static final int LABEL = 8;
    private static final int FORWARD = 16;
    private static final int REMEMBERED = 32;

    private RuntimeHeapCodec() {}

    static void write(RuntimeHeap heap, @Nullable RuntimeHeap before, FieldWriter out) {
        List<String> names = heap.notes().names();
        out.flag(before != null).flags(heap.notes().traits());
        out.list(heap.notes().youngSpaces(), space -> out.number(space));
        out.list(names.subList(before == null ? 0 : before.notes().names().size(), names.size()), out::text);
        writeRoots(heap.roots(), before == null ? List.of() : before.roots(), out);
        out.number(heap.size());
        RuntimeHeap old = requireNonNullElse(before, heap);
        ObjectDiff.forEachStep(
                heap.size(),
                heap::address,
                before == null ? 0 : old.size(),
                old::address,
                (object, theirs) -> heap.isSame(object, old, theirs),
                step -> {
                    out.number(step.keptFrom() - step.skippedFrom())
                            .number(step.keptTo() - step.keptFrom())
                            .number(step.newTo() - step.newFrom());
                    writeObjects(heap, step.newFrom(), step.newTo(), out);
                });
    }

    /** {@code before}, if present, must have been built by {@code builder}. */
    static RuntimeHeap read(FieldReader in, @Nullable RuntimeHeap before, RuntimeHeapBuilder builder)
            throws GarbledException {
        if (in.flag() != (before != null)) {
            throw new GarbledException("a change to objects that were never described");
        }
        in.flags(RuntimeHeap.Trait.class).forEach(builder::trait);
        in.list(() -> in.count(Limits.SPACES, "as a space's id")).forEach(builder::youngSpace);
        in.list(in::text).forEach(builder::name);
        readRoots(in, before == null ? List.of() : before.roots(), builder);
        int old = before == null ? 0 : before.size();
        for (int left = in.count(Math.min(Limits.RUNTIME_OBJECTS, old + in.remaining()), "objects"), taken = 0;
                left > 0; ) {
            taken += in.count(old - taken, "objects to pass over");
            int kept = in.count(Math.min(old - taken, left), "objects to keep");
            if (before != null) {
                builder.copy(before, taken, kept);
            }
            taken += kept;
            int fresh = in.count(left - kept, "new objects");
            readObjects(in, fresh, builder);
            left -= kept + fresh;
        }
        return builder.build().orElseThrow(() -> new GarbledException("more objects than a safepoint can have"));
    }

    /** Roots mostly keep their positions, so each run is a count of unchanged roots, then a list of replacements. */
    private static void writeRoots(
            List<RuntimeHeap.RootPointer> roots, List<RuntimeHeap.RootPointer> before, FieldWriter out) {
        IntPredicate isSame = root -> root < before.size() && roots.get(root).equals(before.get(root));
        out.number(roots.size());
        for (int from = 0, to = 0; from < roots.size(); from = to) {
            while (to < roots.size() && isSame.test(to)) {
                to++;
            }
            int fresh = to;
            while (to < roots.size() && !isSame.test(to)) {
                to++;
            }
            out.number(fresh - from)
                    .list(
                            roots.subList(fresh, to),
                            root -> out.text(root.name()).choice(root.kind()).number(root.target()));
        }
    }

    private static void readRoots(FieldReader in, List<RuntimeHeap.RootPointer> before, RuntimeHeapBuilder builder)
            throws GarbledException {
        int count = in.count(Limits.RUNTIME_ROOTS, "roots");
        for (int at = 0; at < count; ) {
            for (int kept = in.count(Math.max(0, before.size() - at), "roots to keep"); kept > 0; kept--) {
                RuntimeHeap.RootPointer root = before.get(at++);
                builder.root(root.name(), root.kind(), root.target());
            }
            for (int fresh = in.items(); fresh > 0; fresh--, at++) {
                builder.root(in.text(), in.choice(PointerKind.class), in.number());
            }
        }
    }

    /** Each number is stored as a delta from a nearby one, which takes few bytes and compresses well. */
    private static void writeObjects(RuntimeHeap heap, int from, int to, FieldWriter out) {
        long end = 0;
        long identity = 0;
        for (int object = from; object < to; object++) {
            long address = heap.address(object);
            GcHeader.Colour colour = heap.colour(object);
            int flags = (colour == null ? 0 : colour.ordinal() + 1)
                    | (heap.number(object) == Readings.UNKNOWN ? 0 : ID)
                    | (heap.name(object).isEmpty() ? 0 : LABEL)
                    | (heap.forward(object) == 0 ? 0 : FORWARD)
                    | (heap.isRemembered(object) ? REMEMBERED : 0);
            out.number(address - end)
                    .number(heap.bytes(object))
                    .number(heap.classOf(object))
                    .number(flags)
                    .number(heap.identity(object) - identity);
            end = address + heap.bytes(object);
            identity = heap.identity(object);
            if ((flags & ID) != 0) {
                out.number(heap.id(object) - identity);
            }
            if ((flags & LABEL) != 0) {
                out.text(heap.name(object));
            }
            if ((flags & FORWARD) != 0) {
                out.number(heap.forward(object) - address);
            }
            out.number(heap.firstSlot(object + 1) - heap.firstSlot(object));
            for (int slot = heap.firstSlot(object); slot < heap.firstSlot(object + 1); slot++) {
                out.number(2L * heap.fieldCode(slot) + (heap.pointer(slot) == 0 ? 0 : 1));
                if (heap.pointer(slot) != 0) {
                    out.number(heap.pointer(slot) - address);
                }
            }
        }
    }

    private static void readObjects(FieldReader in, int count, RuntimeHeapBuilder builder) throws GarbledException {
        long end = 0;
        long identity = 0;
        for (int left = count; left > 0; left--) {
            long address = end + in.number();
            long bytes = in.number();
            builder.object(address, bytes, in.count(builder.names() - 1, "as a class"));
            long flags = in.number();
            end = address + bytes;
            identity += in.number();
            builder.identity(identity);
            if ((flags & COLOUR) != 0) {
                builder.colour(GcHeader.Colour.values()[(int) (flags & COLOUR) - 1]);
            }
            if ((flags & ID) != 0) {
                builder.id(identity + in.number());
            }
            if ((flags & LABEL) != 0) {
                builder.label(in.text());
            }
            if ((flags & FORWARD) != 0) {
                builder.forward(address + in.number());
            }
            if ((flags & REMEMBERED) != 0) {
                builder.remembered();
            }
            for (int pointers = in.items(); pointers > 0; pointers--) {
                int both = in.count(Integer.MAX_VALUE, "as a field");
                if (!RuntimeHeap.isElement(both / 2)) {
                    GarbledException.checkCount(RuntimeHeap.keyIn(both / 2), builder.names() - 1, "as a field's name");
                }
                builder.pointer(both / 2, both % 2 == 0 ? 0 : address + in.number());
            }
        }
    }
}
