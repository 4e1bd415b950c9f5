package org.heapspy.hprof;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Works out the sizes that objects had in the heap, from the layout that best explains the distances between them. */
final class ObjectSizes {
    private static final int SAMPLED_ARRAYS = 2000;

    /** The JVM's own fields and its padding against false sharing come to less. A larger excess is a hole. */
    private static final int MOST_HIDDEN_BYTES = 512;

    /** Where the collector leaves holes, more than this may be one. */
    private static final int ONE_HIDDEN_FIELD = 8;

    final ObjectLayout layout;
    private final DumpObjects objects;
    private final List<DumpClass> classes;
    private final long[] leastDistance;
    private final int[] instances;
    private final List<Integer> arrays = new ArrayList<>();
    private final long[] instanceBytes;

    ObjectSizes(DumpObjects objects) {
        this.objects = objects;
        classes = objects.classes.all;
        leastDistance = new long[classes.size()];
        instances = new int[classes.size()];
        measure();
        int[] measured = IntStream.range(0, classes.size())
                .filter(type -> instances[type] > 0 && type != objects.classes.unknown)
                .toArray();
        layout = ObjectLayout.candidates(objects.survey.addresses.alignment()).stream()
                .map(each -> Map.entry(each, fit(each, measured)))
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
        instanceBytes = classes.stream().mapToLong(layout::instanceBytes).toArray();
        boolean hasHoles = arrays.stream()
                        .filter(array -> arrayBytes(layout, array) != distanceAfter(array))
                        .count()
                > arrays.size() / 20;
        for (int type : measured) {
            long hidden = leastDistance[type] - instanceBytes[type];
            if (hidden > 0
                    && hidden <= MOST_HIDDEN_BYTES
                    && (!hasHoles || hidden <= ONE_HIDDEN_FIELD)
                    && mayHaveHiddenFields(classes.get(type))) {
                instanceBytes[type] = leastDistance[type];
            }
        }
    }

    /** It is never more than the distance to the next, so that objects do not overlap even in a damaged dump. */
    long bytes(int object) {
        long at = objects.position(object);
        int type = objects.types.get(object);
        long bytes = switch (objects.survey.file.u1(at)) {
            case HeapRecords.INSTANCE -> instanceBytes[type];
            case HeapRecords.CLASS -> instanceBytes[type] + layout.staticBytes(objects.describedBy(object).statics);
            default -> arrayBytes(layout, object);
        };
        return Math.min(bytes, distanceAfter(object));
    }

    private void measure() {
        Arrays.fill(leastDistance, Long.MAX_VALUE);
        boolean[] isArray = new boolean[classes.size()];
        IntStream.range(0, isArray.length)
                .forEach(type -> isArray[type] = classes.get(type).name.endsWith("[]"));
        int stride = objects.size / SAMPLED_ARRAYS + 1;
        for (int object = 0, nextSample = 0; object < objects.size - 1; object++) {
            int type = objects.types.get(object);
            if (!isArray[type]) {
                instances[type]++;
                leastDistance[type] = Math.min(leastDistance[type], distanceAfter(object));
            } else if (object >= nextSample && objects.tag(object) >= HeapRecords.OBJECT_ARRAY) {
                arrays.add(object);
                nextSample = object + stride;
            }
        }
    }

    /** An object that would overlap the next rules a layout out, but one that leaves a hole does not. */
    private long fit(ObjectLayout tried, int[] measured) {
        return LongStream.concat(
                        IntStream.of(measured)
                                .mapToLong(type -> leastDistance[type] - tried.instanceBytes(classes.get(type))),
                        arrays.stream().mapToLong(array -> distanceAfter(array) - arrayBytes(tried, array)))
                .map(spare -> spare < 0 ? -10 : Boolean.compare(spare == 0, false))
                .sum();
    }

    private long arrayBytes(ObjectLayout tried, int array) {
        long at = objects.position(array);
        HeapRecords records = objects.survey.records;
        return tried.arrayBytes(
                objects.tag(array) == HeapRecords.OBJECT_ARRAY ? BasicType.OBJECT : records.elementType(at),
                records.arrayLength(at));
    }

    private long distanceAfter(int object) {
        return object + 1 == objects.size
                ? Long.MAX_VALUE
                : objects.addresses.get(object + 1) - objects.addresses.get(object);
    }

    private static boolean mayHaveHiddenFields(DumpClass type) {
        return type.isBoot
                || type.lineage()
                        .anyMatch(each ->
                                each.name.equals("java.lang.Thread") || each.name.equals("java.lang.ClassLoader"));
    }
}
