package org.heapspy.analysis.holders;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaField;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Strength;

/**
 * A sample of what one holder's objects contain, by which they can be recognised after a collector has moved them.
 *
 * @param byClass for each class whose objects have numbers or text in them
 * @param references how many of its objects are weak, final or phantom references
 * @param deadReferences those whose referents the next collection will take
 */
record EntrySample(Map<String, Hashes> byClass, long references, long deadReferences, boolean isQueue) {
    static final EntrySample EMPTY = new EntrySample(Map.of(), 0, 0, false);

    private static final int ELEMENTS_HASHED = 64;
    private static final long PRIME = 0x9e3779b97f4a7c15L;

    /** The lowest hashes of the contents of one class's objects. The same objects are sampled in each snapshot. */
    static final class Hashes {
        private static final int MOST = 512;

        /** Maps each hash to whether only one object has it. */
        private final NavigableMap<Long, Boolean> lowest = new TreeMap<>();

        private long ceiling = Long.MAX_VALUE;
        private long objects;

        long objects() {
            return objects;
        }

        /** The hashes that only one object has. */
        LongStream unique() {
            return lowest.entrySet().stream().filter(Map.Entry::getValue).mapToLong(Map.Entry::getKey);
        }

        /** The sample says nothing of a hash above this. */
        long ceiling() {
            return ceiling;
        }

        boolean has(long hash) {
            return lowest.containsKey(hash);
        }

        private void add(long hash) {
            objects++;
            if (hash <= ceiling) {
                lowest.merge(hash, true, (one, other) -> false);
                if (lowest.size() > MOST) {
                    lowest.pollLastEntry();
                    ceiling = lowest.lastKey();
                }
            }
        }
    }

    /** For each holder that is large enough to leak. */
    static Map<Holder, EntrySample> of(HeapAnalysis analysis, JavaHeap heap) {
        Holders holders = Holders.of(analysis);
        int large = (int) holders.all().stream()
                .takeWhile(holder -> holder.allBytes() >= HolderRows.LEAST_BYTES)
                .count();
        JavaField[][] numbers =
                heap.classes().stream().map(EntrySample::numbersOf).toArray(JavaField[][]::new);
        int[] referents =
                heap.classes().stream().mapToInt(EntrySample::referentOf).toArray();
        List<Map<String, Hashes>> hashes =
                Stream.<Map<String, Hashes>>generate(HashMap::new).limit(large).toList();
        long[] references = new long[large];
        long[] dead = new long[large];
        for (int object = 0; object < heap.graph().size(); object++) {
            int holder = holders.positionOf(object);
            if (holder < 0 || holder >= large) {
                continue;
            }
            JavaClass type = heap.classOf(object);
            if (numbers[type.index()].length > 0 || (type.elements() != null && type.elements() != BasicType.OBJECT)) {
                hashes.get(holder)
                        .computeIfAbsent(type.name(), name -> new Hashes())
                        .add(hashOf(heap, object, numbers[type.index()]));
            }
            if (referents[type.index()] != ObjectGraph.NONE) {
                int referent = heap.graph().target(object, referents[type.index()]);
                references[holder]++;
                dead[holder] += referent != ObjectGraph.NONE
                                && analysis.paths().strength(referent).compareTo(Strength.SOFT) > 0
                        ? 1
                        : 0;
            }
        }
        return IntStream.range(0, large)
                .boxed()
                .collect(Collectors.toMap(
                        holders.all()::get,
                        at -> new EntrySample(
                                hashes.get(at),
                                references[at],
                                dead[at],
                                isQueue(heap, holders.all().get(at)))));
    }

    private static boolean isQueue(JavaHeap heap, Holder holder) {
        return holder.object() != ObjectGraph.NONE
                && heap.classOf(holder.object())
                        .lineage()
                        .anyMatch(type -> type.name().matches(".*(Queue|Deque)(\\$.*)?"));
    }

    /** A string's own fields are left out, since they change when its hash is cached. Its array is hashed instead. */
    private static JavaField[] numbersOf(JavaClass type) {
        return type.fields().stream()
                .filter(field ->
                        field.type() != BasicType.OBJECT && !type.name().equals("java.lang.String"))
                .toArray(JavaField[]::new);
    }

    private static int referentOf(JavaClass type) {
        return type.field("java.lang.ref.Reference", "referent")
                .filter(field -> !type.isOrExtends("java.lang.ref.SoftReference"))
                .map(JavaField::reference)
                .orElse(ObjectGraph.NONE);
    }

    private static long hashOf(JavaHeap heap, int object, JavaField[] numbers) {
        int length = heap.length(object);
        long hash = length;
        if (length > 0) {
            IntToLongFunction elements = heap.elementBits(object);
            for (int index = 0; index < Math.min(length, ELEMENTS_HASHED); index++) {
                hash = mixed(hash, elements.applyAsLong(index));
            }
        }
        for (JavaField field : numbers) {
            hash = mixed(hash, heap.primitive(object, field, 0));
        }
        return mixed(hash, 0);
    }

    private static long mixed(long hash, long value) {
        long product = (hash + value + 1) * PRIME;
        return product ^ product >>> Integer.SIZE;
    }
}
