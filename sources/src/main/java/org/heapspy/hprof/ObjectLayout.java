package org.heapspy.hprof;

import java.util.BitSet;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.RawClass;

/**
 * How a JVM lays out its objects, which its dump does not say.
 *
 * @param arrayHeader the bytes before the first element, for elements smaller than 8 bytes
 * @param fillsGaps whether fields go into the gaps that superclasses leave, as from JDK 15 on
 */
record ObjectLayout(int header, int reference, int arrayHeader, boolean fillsGaps, int alignment) {
    /** The commonest first. */
    static List<ObjectLayout> candidates(int alignment) {
        return Stream.of(new int[] {12, 16}, new int[] {8, 12}, new int[] {16, 24}, new int[] {16, 20})
                .flatMap(header -> Stream.of(4, 8)
                        .flatMap(reference -> Stream.of(true, false)
                                .map(fills -> new ObjectLayout(header[0], reference, header[1], fills, alignment))))
                .toList();
    }

    long arrayBytes(BasicType elements, long length) {
        int each = elements.bytes(reference);
        return up(up(arrayHeader, each) + length * each, alignment);
    }

    /** {@code lineage} is a class and then its superclasses. */
    long instanceBytes(List<RawClass> lineage) {
        var taken = new BitSet();
        taken.set(0, header);
        for (int at = lineage.size() - 1; at >= 0; at--) {
            int start = fillsGaps ? 0 : (int) up(taken.length(), reference);
            taken.set(0, start);
            // The largest first, and references last.
            lineage.get(at).fields().stream()
                    .map(RawClass.Field::type)
                    .sorted(Comparator.comparingInt(field -> -field.bytes(0)))
                    .forEach(field -> place(field.bytes(reference), taken));
        }
        return up(taken.length(), alignment);
    }

    /** A class's object ends with its static fields: the references, and then the others from the largest down. */
    long staticBytes(List<RawClass.Field> statics) {
        long references = statics.stream()
                .filter(field -> field.type() == BasicType.OBJECT)
                .count();
        IntSummaryStatistics others =
                statics.stream().mapToInt(field -> field.type().bytes(0)).summaryStatistics();
        return up(up(references * reference, Math.max(1, others.getMax())) + others.getSum(), alignment);
    }

    private static void place(int bytes, BitSet taken) {
        int at = (int) up(taken.nextClearBit(0), bytes);
        while (!taken.get(at, at + bytes).isEmpty()) {
            at = (int) up(taken.nextClearBit(at + 1), bytes);
        }
        taken.set(at, at + bytes);
    }

    private static long up(long bytes, int multiple) {
        return (bytes + multiple - 1) & -multiple;
    }
}
