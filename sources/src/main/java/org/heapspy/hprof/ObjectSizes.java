package org.heapspy.hprof;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.column.Batches;
import org.heapspy.column.LongColumn;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.RawClass;
import org.heapspy.javaheap.StackChunks;
import org.heapspy.model.ObjectList;
import org.jspecify.annotations.Nullable;

/** Works out the sizes that objects had in the heap, from the layout that best explains the distances between them. */
final class ObjectSizes {
    private static final int SAMPLED_ARRAYS = 2000;
    private static final int SAMPLED_CLASSES = 300;

    /** An array of up to so many elements fits a record. */
    private static final int NEVER_TRUNCATED = 1 << 28;

    /** Upper bound for JVM-injected fields and padding against false sharing. A larger excess is a hole. */
    private static final int MOST_HIDDEN_BYTES = 512;

    /** The upper bound in a heap with holes, where any larger excess may be a hole. */
    private static final int ONE_HIDDEN_FIELD = 8;

    private static final List<String> MAY_HIDE_FIELDS =
            List.of("java.lang.", "java.util.concurrent.", "jdk.internal.vm.");

    /** By class: the least distance from an instance to the next object, and the count of instances. */
    private record Distances(long[] least, int[] instances) {}

    final ObjectLayout layout;

    private final HeapRecords records;
    private final DumpClasses classes;
    private final ObjectList.Table objects;
    private final LongColumn positions;
    private final long[] leastDistance;
    private final int[] instances;
    private final List<Integer> arrays = new ArrayList<>();
    private final long[] instanceBytes;
    private final @Nullable BasicType[] elements;
    private final LongAdder truncated = new LongAdder();

    // The class of stack chunks and the offset of their size, or -1.
    private final int chunks;
    private final long chunkWordsAt;

    ObjectSizes(
            HeapRecords records, DumpClasses classes, ObjectList.Table objects, LongColumn positions, int alignment) {
        this.records = records;
        this.classes = classes;
        this.objects = objects;
        this.positions = positions;
        int count = classes.all.size();
        chunks = IntStream.range(0, count)
                .filter(type -> wordsField(type).isPresent())
                .findFirst()
                .orElse(-1);
        chunkWordsAt = chunks < 0 ? -1 : wordsField(chunks).orElseThrow().at();
        elements = classes.all.stream()
                .map(type -> BasicType.elementsOf(type.name()))
                .toArray(BasicType[]::new);
        leastDistance = new long[count];
        instances = new int[count];
        measure();
        int[] measured = IntStream.range(0, count)
                .filter(type -> instances[type] > 0 && type != classes.unknown && type != chunks)
                .toArray();
        List<Integer> commonest = IntStream.of(measured)
                .boxed()
                .sorted(Comparator.comparing(type -> -instances[type]))
                .limit(SAMPLED_CLASSES)
                .toList();
        layout = ObjectLayout.candidates(alignment).stream()
                .map(each -> Map.entry(each, fit(each, commonest)))
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
        instanceBytes = IntStream.range(0, count)
                .mapToLong(type -> instances[type] == 0 ? 0 : layout.instanceBytes(classes.lineage(type)))
                .toArray();
        boolean hasHoles = arrays.stream()
                        .filter(array -> arrayBytes(layout, array) != distanceAfter(array))
                        .count()
                > arrays.size() / 20;
        IntStream.of(measured).forEach(type -> addHiddenFields(type, hasHoles ? ONE_HIDDEN_FIELD : MOST_HIDDEN_BYTES));
        if (chunks >= 0 && instances[chunks] > 0) {
            leastDistance[chunks] = IntStream.range(0, objects.size())
                    .filter(object -> objects.classes().get(object) == chunks)
                    .mapToLong(chunk -> distanceAfter(chunk) - stackBytes(chunk))
                    .min()
                    .orElseThrow();
            addHiddenFields(chunks, MOST_HIDDEN_BYTES);
        }
    }

    /** Capped at the distance to the next object, so that objects do not overlap even in a damaged dump. */
    long bytes(int object) {
        int type = objects.classes().get(object);
        long bytes = instanceBytes[type];
        if (classes.isArray(type)) {
            bytes = lengthOf(object) > NEVER_TRUNCATED && records.isTruncated(positions.get(object))
                    ? estimate(object)
                    : arrayBytes(layout, object);
        } else if (type == chunks) {
            bytes += stackBytes(object);
        } else if (type == classes.ofClasses) {
            bytes += layout.staticBytes(classes.all
                    .get(classes.withId(objects.addresses().get(object)))
                    .statics());
        }
        return Math.min(bytes, distanceAfter(object));
    }

    /** Valid after {@link #bytes} has been called for every object. */
    long truncatedArrays() {
        return truncated.sum();
    }

    /** A truncated array reaches to the next object, unless no array could be so long. */
    private long estimate(int array) {
        truncated.increment();
        long longest = layout.arrayBytes(records.elementType(positions.get(array)), Integer.MAX_VALUE);
        return distanceAfter(array) <= longest ? distanceAfter(array) : arrayBytes(layout, array);
    }

    private Optional<RawClass.Field> wordsField(int type) {
        RawClass raw = classes.all.get(type);
        return raw.name().equals(StackChunks.CLASS)
                ? raw.fields().stream()
                        .filter(field -> field.name().equals(StackChunks.WORDS) && field.type() == BasicType.INT)
                        .findFirst()
                : Optional.empty();
    }

    private long stackBytes(int chunk) {
        int words = records.file().i4(records.contents(positions.get(chunk), HeapRecords.INSTANCE) + chunkWordsAt);
        return StackChunks.bytesAfterFields(Math.max(0, words), layout.reference());
    }

    private void addHiddenFields(int type, int most) {
        long hidden = leastDistance[type] - instanceBytes[type];
        if (hidden > 0 && hidden <= most && mayHaveHiddenFields(type)) {
            instanceBytes[type] = leastDistance[type];
        }
    }

    private void measure() {
        Arrays.fill(leastDistance, Long.MAX_VALUE);
        for (Distances part : Batches.onEachCore(objects.size(), this::measure)) {
            Arrays.setAll(leastDistance, type -> Math.min(leastDistance[type], part.least[type]));
            Arrays.setAll(instances, type -> instances[type] + part.instances[type]);
        }
        int stride = objects.size() / SAMPLED_ARRAYS + 1;
        for (long object = 0; object < objects.size() - 1; object++) {
            if (classes.isArray(objects.classes().get(object))) {
                arrays.add((int) object);
                object += stride - 1;
            }
        }
    }

    private Distances measure(int from, int to) {
        var found = new Distances(new long[instances.length], new int[instances.length]);
        Arrays.fill(found.least, Long.MAX_VALUE);
        for (int object = from; object < to; object++) {
            int type = objects.classes().get(object);
            if (!classes.isArray(type)) {
                found.instances[type]++;
                found.least[type] = Math.min(found.least[type], distanceAfter(object));
            }
        }
        return found;
    }

    /** Scores a layout. An overlap with the next object is heavily penalised, but a hole is not. */
    private long fit(ObjectLayout tried, List<Integer> measured) {
        return LongStream.concat(
                        measured.stream()
                                .mapToLong(type -> leastDistance[type] - tried.instanceBytes(classes.lineage(type))),
                        arrays.stream().mapToLong(array -> distanceAfter(array) - arrayBytes(tried, array)))
                .map(spare -> spare < 0 ? -10 : Boolean.compare(spare == 0, false))
                .sum();
    }

    private long arrayBytes(ObjectLayout tried, int array) {
        return tried.arrayBytes(requireNonNull(elements[objects.classes().get(array)]), lengthOf(array));
    }

    /** The sizes column temporarily holds an array's length, until its size is computed. */
    private long lengthOf(int array) {
        return Integer.toUnsignedLong(objects.sizes().get(array));
    }

    private long distanceAfter(int object) {
        return object + 1 == objects.size()
                ? Long.MAX_VALUE
                : objects.addresses().get(object + 1) - objects.addresses().get(object);
    }

    /** The JVM adds fields or padding to some classes of the JDK's core. After any other, a gap is a hole. */
    private boolean mayHaveHiddenFields(int type) {
        return MAY_HIDE_FIELDS.stream().anyMatch(classes.all.get(type).name()::startsWith)
                || classes.lineage(type).stream()
                        .anyMatch(each -> each.name().equals("java.lang.Thread")
                                || each.name().equals("java.lang.ClassLoader"));
    }
}
