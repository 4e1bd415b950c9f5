package org.heapspy.hprof;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.column.LongColumn;
import org.heapspy.column.LongMap;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.RawClass;
import org.heapspy.model.Counts;
import org.heapspy.model.HeapClass;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.wire.GarbledException;

/** The classes of a dump, by their numbers in its graph. */
final class DumpClasses {
    private static final int DEEPEST = 1000;
    private static final long MOST_FIELDS = 50_000_000;

    static final String CONSTANTS = "<resolved_references>";

    /** HotSpot writes these as static fields. */
    private static final Map<String, RawClass.Link.Kind> LINKS =
            Map.of(CONSTANTS, RawClass.Link.Kind.CONSTANTS, "<init_lock>", RawClass.Link.Kind.INIT_LOCK);

    final List<RawClass> all = new ArrayList<>();

    /** The class used for an object whose real class is missing or does not match its record. */
    final int unknown;

    final int ofClasses;

    private final DumpRecords dump;
    private final HeapRecords records;
    private final LongMap byId = new LongMap();
    private final Map<Long, String> fieldNames = new HashMap<>();
    private final int[] ofArrays;
    private final int[] superclasses;

    /** By class: the field bytes in an instance's record, -1 for an array of references, or -2 for any other array. */
    private final long[] fieldBytes;

    /** {@code positions} are those of the classes' sub-records. */
    DumpClasses(DumpRecords dump, LongColumn positions, DumpFault fault) throws IOException {
        this.dump = dump;
        records = new HeapRecords(dump.file);
        int count = (int) positions.size();
        IntStream.range(0, count).forEach(type -> byId.put(records.id(positions.get(type)), type));
        superclasses = IntStream.range(0, count)
                .map(type -> (int) byId.get(link(positions.get(type), 0)))
                .toArray();
        for (int type = 0; type < count; type++) {
            if (IntStream.iterate(type, each -> each >= 0, each -> superclasses[each])
                    .skip(1 + DEEPEST)
                    .findAny()
                    .isPresent()) {
                fault.note(new GarbledException("a class that is its own superclass, or has over "
                        + Counts.text(DEEPEST, "superclass", "superclasses")));
                superclasses[type] = -1;
            }
            all.add(read(positions.get(type), superclasses[type]));
        }
        unknown = added("unknown class");
        ofClasses = named("java.lang.Class");
        ofArrays = Stream.of(BasicType.values())
                .mapToInt(type -> type == BasicType.OBJECT ? added("unknown class[]") : named(type.arrayName()))
                .toArray();
        fieldBytes = new long[all.size()];
        long fields = 0;
        for (int type = 0; type < all.size(); type++) {
            for (RawClass each : lineage(type)) {
                fields += each.fields().size();
                fieldBytes[type] += each.inheritedShift();
            }
            BasicType elements = BasicType.elementsOf(all.get(type).name());
            if (elements != null) {
                fieldBytes[type] = elements == BasicType.OBJECT ? -1 : -2;
            }
        }
        if (fields > MOST_FIELDS) {
            throw UnsupportedInputException.pastLimit(MOST_FIELDS, "own and inherited fields");
        }
    }

    /** The class of the object whose sub-record is at a position. */
    @SuppressWarnings("EnumOrdinal")
    int of(long at, int tag, long contentBytes) {
        if (tag == HeapRecords.CLASS) {
            return ofClasses;
        } else if (tag == HeapRecords.PRIMITIVE_ARRAY) {
            return ofArrays[records.elementType(at).ordinal()];
        }
        int type = withId(records.classId(at, tag));
        if (tag == HeapRecords.INSTANCE) {
            return fieldBytes[type] == contentBytes ? type : unknown;
        }
        return fieldBytes[type] == -1 ? type : ofArrays[BasicType.OBJECT.ordinal()];
    }

    boolean isUnknown(int type) {
        return type == unknown || type == ofArrays[0];
    }

    boolean isArray(int type) {
        return fieldBytes[type] < 0;
    }

    int withId(long id) {
        long found = byId.get(id);
        return found == LongMap.ABSENT ? unknown : (int) found;
    }

    /** A class and its superclasses, in the order in which an instance's record has their fields. */
    List<RawClass> lineage(int type) {
        List<RawClass> lineage = new ArrayList<>();
        for (int each = type; each >= 0; each = all.get(each).superclass()) {
            lineage.add(all.get(each));
        }
        return lineage;
    }

    private long link(long at, int link) {
        return dump.file.id(records.classLink(at, link));
    }

    private RawClass read(long at, int superclass) throws IOException {
        List<RawClass.Field> fields = new ArrayList<>();
        List<RawClass.Field> statics = new ArrayList<>();
        List<RawClass.Link> links = new ArrayList<>(List.of(
                new RawClass.Link(RawClass.Link.Kind.SIGNERS, link(at, 2)),
                new RawClass.Link(RawClass.Link.Kind.PROTECTION_DOMAIN, link(at, 3))));
        int[] ownBytes = {0};
        records.readClass(at, dump.file.length, (nameId, type, value) -> {
            String name = fieldNames.computeIfAbsent(nameId, dump::string);
            RawClass.Link.Kind link = LINKS.get(name);
            if (value < 0) {
                fields.add(new RawClass.Field(name, type, ownBytes[0]));
                ownBytes[0] += type.bytes(dump.file.idSize);
            } else if (link != null && type == BasicType.OBJECT) {
                links.add(new RawClass.Link(link, dump.file.id(value)));
            } else {
                statics.add(new RawClass.Field(name, type, value));
            }
        });
        return new RawClass(
                new HeapClass(dump.className(records.id(at)), link(at, 1)),
                superclass,
                records.id(at),
                fields,
                ownBytes[0],
                statics,
                links);
    }

    private int named(String name) {
        return IntStream.range(0, all.size())
                .filter(at -> all.get(at).name().equals(name))
                .findFirst()
                .orElseGet(() -> added(name));
    }

    private int added(String name) {
        all.add(RawClass.named(name));
        return all.size() - 1;
    }
}
