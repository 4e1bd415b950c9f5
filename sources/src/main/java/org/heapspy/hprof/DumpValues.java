package org.heapspy.hprof;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.heapspy.model.ObjectGraph;

/** Reads the contents of objects, when they are asked for. */
record DumpValues(DumpObjects objects) {
    private static final int LONGEST_TEXT = 1000;

    List<ObjectGraph.Value> of(int object, int most) {
        DumpFile file = objects.survey.file;
        HeapRecords records = objects.survey.records;
        long at = objects.position(object);
        int tag = objects.tag(object);
        if (tag == HeapRecords.CLASS || tag == HeapRecords.INSTANCE) {
            return Stream.concat(
                            text(object)
                                    .filter(text -> tag == HeapRecords.INSTANCE)
                                    .map(text -> new ObjectGraph.Value("<text>", '"' + text + '"', ObjectGraph.NONE))
                                    .stream(),
                            fieldsOf(object).map(field -> value(field.name(), field.type(), field.at())))
                    .limit(most)
                    .toList();
        }
        BasicType type = tag == HeapRecords.OBJECT_ARRAY ? BasicType.OBJECT : records.elementType(at);
        return LongStream.range(0, Math.min(most, records.arrayLength(at)))
                .mapToObj(index ->
                        value("[" + index + "]", type, records.contents(at, tag) + index * type.bytes(file.idSize)))
                .toList();
    }

    /** Empty if it has none. */
    String threadName(int thread) {
        return field(thread, "name", BasicType.OBJECT)
                .map(this::target)
                .flatMap(this::text)
                .orElse("");
    }

    /** The start of a string, or of a {@code char[]}. */
    private Optional<String> text(int object) {
        if (object == ObjectGraph.NONE || !objects.classOf(object).name.equals("java.lang.String")) {
            return characters(object, false)
                    .filter(text -> objects.classOf(object).name.equals("char[]"));
        }
        boolean wide = field(object, "coder", BasicType.BYTE)
                .filter(at -> objects.survey.file.u1(at) != 0)
                .isPresent();
        return field(object, "value", BasicType.OBJECT).flatMap(at -> characters(target(at), wide));
    }

    private Optional<String> characters(int array, boolean wide) {
        if (array == ObjectGraph.NONE || objects.tag(array) != HeapRecords.PRIMITIVE_ARRAY) {
            return Optional.empty();
        }
        HeapRecords records = objects.survey.records;
        long at = objects.position(array);
        boolean chars = records.elementType(at) == BasicType.CHAR;
        // Wide bytes are in the order of the JVM's processor, which the dump does not name. Nearly all are
        // little-endian.
        Charset ofBytes = wide ? StandardCharsets.UTF_16LE : StandardCharsets.ISO_8859_1;
        long length = records.arrayLength(at);
        return Optional.of(objects.survey.file.text(
                        records.contents(at, HeapRecords.PRIMITIVE_ARRAY),
                        (int) Math.min(length, LONGEST_TEXT) * (chars ? 2 : 1),
                        chars ? StandardCharsets.UTF_16BE : ofBytes)
                + (length > LONGEST_TEXT ? "…" : ""));
    }

    /** A subclass may have a field of the same name, and comes first. */
    private Optional<Long> field(int object, String name, BasicType type) {
        return object == ObjectGraph.NONE || objects.tag(object) != HeapRecords.INSTANCE
                ? Optional.empty()
                : fieldsOf(object)
                        .filter(field -> field.type() == type && field.name().equals(name))
                        .reduce((one, later) -> later)
                        .map(DumpClass.Field::at);
    }

    /** Each with its position in the file. */
    private Stream<DumpClass.Field> fieldsOf(int object) {
        long contents = objects.survey.records.contents(objects.position(object), HeapRecords.INSTANCE);
        return objects.tag(object) == HeapRecords.CLASS
                ? objects.describedBy(object).statics.stream()
                : objects.classOf(object).allFields().stream()
                        .map(field -> new DumpClass.Field(field.name(), field.type(), contents + field.at()));
    }

    private ObjectGraph.Value value(String name, BasicType type, long at) {
        return new ObjectGraph.Value(
                name, type.text(objects.survey.file, at), type == BasicType.OBJECT ? target(at) : ObjectGraph.NONE);
    }

    private int target(long at) {
        return objects.survey.addresses.objectAt(objects.survey.file.id(at));
    }
}
