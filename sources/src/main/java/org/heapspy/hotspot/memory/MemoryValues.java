package org.heapspy.hotspot.memory;

import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.heapspy.model.ObjectGraph;

/** Reads the contents of objects from the copy of the heap, when they are asked for. */
record MemoryValues(WalkedObjects objects, ObjectHeaders headers, List<VmClass> classes) {
    private static final int LONGEST_TEXT = 1000;

    /** {@code fields} are those to read, unless it is an array. */
    List<ObjectGraph.Value> of(int object, List<VmClass.Field> fields, int most) {
        VmClass type = typeOf(object);
        long address = objects.address(object);
        if (type.shape() == VmClass.Shape.ARRAY) {
            return LongStream.range(0, Math.min(most, headers.lengthOf(objects.heap, address)))
                    .mapToObj(at -> value(
                            "[" + at + "]", type.element(), address + type.headerBytes() + (at << type.elementShift())))
                    .toList();
        }
        return Stream.concat(
                        text(object)
                                .map(text -> new ObjectGraph.Value("<text>", '"' + text + '"', ObjectGraph.NONE))
                                .stream(),
                        fields.stream().map(field -> value(field.name(), field.type(), address + field.offset())))
                .limit(most)
                .toList();
    }

    /** Empty if it has none. */
    String threadName(int thread) {
        return target(thread, "name", 'L').flatMap(this::text).orElse("");
    }

    /** The start of a string. */
    private Optional<String> text(int object) {
        VmClass type = typeOf(object);
        if (!type.name().equals("java.lang.String")) {
            return Optional.empty();
        }
        boolean wide = type.field("coder", 'B')
                .filter(coder -> objects.heap.u1(objects.address(object) + coder.offset()) != 0)
                .isPresent();
        Charset ofWide = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN
                ? StandardCharsets.UTF_16LE
                : StandardCharsets.UTF_16BE;
        return target(object, "value", '[')
                .filter(array -> typeOf(array).element() == 'B')
                .map(array -> {
                    int bytes = headers.lengthOf(objects.heap, objects.address(array));
                    int shown = Math.min(bytes, wide ? 2 * LONGEST_TEXT : LONGEST_TEXT);
                    return objects.heap.text(
                                    objects.address(array) + typeOf(array).headerBytes(),
                                    shown,
                                    wide ? ofWide : StandardCharsets.ISO_8859_1)
                            + (shown < bytes ? "…" : "");
                });
    }

    private Optional<Integer> target(int object, String name, char type) {
        return typeOf(object)
                .field(name, type)
                .map(field ->
                        objects.objectAt(headers.reference(objects.heap, objects.address(object) + field.offset())))
                .filter(target -> target != ObjectGraph.NONE);
    }

    private ObjectGraph.Value value(String name, char type, long at) {
        Memory heap = objects.heap;
        if (VmClass.isReference(type)) {
            long target = headers.reference(heap, at);
            return new ObjectGraph.Value(
                    name, target == 0 ? "null" : "0x" + Long.toHexString(target), objects.objectAt(target));
        }
        String text = switch (type) {
            case 'Z' -> Boolean.toString(heap.u1(at) != 0);
            case 'C' -> "'" + (char) heap.u2(at) + "'";
            case 'F' -> Float.toString(Float.intBitsToFloat(heap.i4(at)));
            case 'D' -> Double.toString(Double.longBitsToDouble(heap.word(at)));
            case 'B' -> Integer.toString((byte) heap.u1(at));
            case 'S' -> Integer.toString((short) heap.u2(at));
            case 'I' -> Integer.toString(heap.i4(at));
            case 'J' -> Long.toString(heap.word(at));
            default -> "not known";
        };
        return new ObjectGraph.Value(name, text, ObjectGraph.NONE);
    }

    private VmClass typeOf(int object) {
        return classes.get(objects.type(object));
    }
}
