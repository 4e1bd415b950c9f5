package org.heapspy.hprof;

import java.nio.IntBuffer;
import java.util.List;
import org.heapspy.compose.AddressIndex;
import org.heapspy.model.ArrayStore;
import org.heapspy.model.ObjectGraph;
import org.heapspy.reading.UnsupportedInputException;

/**
 * The third pass over a dump, on all cores: where each reference points. An object has its fields or elements, null
 * ones too, and last its class if that could be unloaded. A class has its static fields and then its links.
 */
final class DumpReferences {
    private static final long MOST = 500_000_000;
    private static final List<String> LINKS = List.of("<superclass>", "<loader>", "<signers>", "<protection domain>");

    private final DumpObjects objects;
    private final DumpFile file;
    private final HeapRecords records;
    private final AddressIndex index;
    private final IntBuffer first;

    /** A weak one is {@code -2} less its target. */
    private final IntBuffer targets;

    DumpReferences(DumpObjects objects, ArrayStore arrays) throws UnsupportedInputException {
        this.objects = objects;
        file = objects.survey.file;
        records = objects.survey.records;
        index = objects.survey.addresses;
        first = arrays.ints(objects.size + 1);
        objects.inParallel((from, to) -> {
            for (int object = from; object < to; object++) {
                first.put(object + 1, (int) Math.min(MOST + 1, countOf(object)));
            }
        });
        long total = 0;
        for (int object = 1; object <= objects.size; object++) {
            total += first.get(object);
            first.put(object, (int) total);
        }
        if (total > MOST) {
            throw UnsupportedInputException.pastLimit(MOST, "references");
        }
        targets = arrays.ints((int) total);
        objects.inParallel((from, to) -> {
            for (int object = from; object < to; object++) {
                resolve(object);
            }
        });
    }

    int count(int object) {
        return first.get(object + 1) - first.get(object);
    }

    int strongTarget(int object, int reference) {
        return Math.max(ObjectGraph.NONE, targets.get(first.get(object) + reference));
    }

    int target(int object, int reference) {
        int stored = targets.get(first.get(object) + reference);
        return stored >= ObjectGraph.NONE ? stored : -2 - stored;
    }

    String name(int object, int reference) {
        int tag = objects.tag(object);
        if (tag != HeapRecords.CLASS
                && objects.classOf(object).pinned != ObjectGraph.NONE
                && reference == count(object) - 1) {
            return "<class>";
        } else if (tag == HeapRecords.OBJECT_ARRAY) {
            return "[" + reference + "]";
        }
        List<DumpClass.Field> fields = referencesAmong(
                tag == HeapRecords.CLASS
                        ? objects.describedBy(object).statics
                        : objects.classOf(object).allFields());
        return reference < fields.size() ? fields.get(reference).name() : LINKS.get(reference - fields.size());
    }

    private long countOf(int object) {
        DumpClass type = objects.classOf(object);
        int toClass = type.pinned == ObjectGraph.NONE ? 0 : 1;
        return switch (objects.tag(object)) {
            case HeapRecords.INSTANCE -> type.referenceOffsets.length + toClass;
            case HeapRecords.OBJECT_ARRAY -> records.arrayLength(objects.position(object)) + toClass;
            case HeapRecords.CLASS ->
                referencesAmong(objects.describedBy(object).statics).size() + LINKS.size();
            default -> 0;
        };
    }

    private void resolve(int object) {
        int slot = first.get(object);
        int end = first.get(object + 1);
        if (slot == end) {
            return;
        }
        long at = objects.position(object);
        int tag = file.u1(at);
        DumpClass type = objects.classOf(object);
        long contents = records.contents(at, tag);
        if (tag == HeapRecords.CLASS) {
            resolveClass(object, at, slot);
            return;
        } else if (type.pinned != ObjectGraph.NONE) {
            targets.put(--end, type.pinned);
        }
        for (int reference = 0; slot < end; reference++) {
            boolean isField = tag == HeapRecords.INSTANCE;
            int target = index.objectAt(
                    file.id(contents + (isField ? type.referenceOffsets[reference] : (long) reference * file.idSize)));
            targets.put(slot++, isField && reference == type.referent ? -2 - target : target);
        }
    }

    private void resolveClass(int object, long at, int firstSlot) {
        int slot = firstSlot;
        for (DumpClass.Field field : referencesAmong(objects.describedBy(object).statics)) {
            targets.put(slot++, index.objectAt(file.id(field.at())));
        }
        for (int link = 0; link < LINKS.size(); link++) {
            targets.put(slot++, index.objectAt(file.id(records.classLink(at, link))));
        }
    }

    private static List<DumpClass.Field> referencesAmong(List<DumpClass.Field> fields) {
        return fields.stream().filter(field -> field.type() == BasicType.OBJECT).toList();
    }
}
