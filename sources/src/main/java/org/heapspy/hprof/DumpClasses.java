package org.heapspy.hprof;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.compose.LongMap;
import org.heapspy.model.Counts;
import org.heapspy.model.ObjectGraph;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.wire.GarbledException;

/** The classes of a dump, by their numbers in its graph. */
final class DumpClasses {
    private static final int DEEPEST = 1000;
    private static final long MOST_FIELDS = 50_000_000;

    /** These load classes for as long as the JVM runs. */
    private static final Set<String> LASTING_LOADERS = Set.of(
            "jdk.internal.loader.ClassLoaders$AppClassLoader",
            "jdk.internal.loader.ClassLoaders$PlatformClassLoader",
            "sun.misc.Launcher$AppClassLoader",
            "sun.misc.Launcher$ExtClassLoader");

    final List<DumpClass> all = new ArrayList<>();

    /** Of an object whose class is missing, or does not fit it. */
    final int unknown;

    final int ofClasses;

    private final DumpSurvey survey;
    private final LongMap byId = new LongMap();
    private final Map<Long, String> fieldNames = new HashMap<>();
    private final Map<BasicType, Integer> ofArrays = new EnumMap<>(BasicType.class);

    DumpClasses(DumpSurvey survey) throws IOException {
        this.survey = survey;
        for (long at : survey.classes) {
            byId.put(survey.records.id(at), all.size());
            all.add(read(at));
        }
        for (DumpClass type : all) {
            long above = byId.get(link(type, 0));
            type.superclass = above == LongMap.ABSENT ? null : all.get((int) above);
        }
        findReferences();
        unknown = named("unknown class");
        ofClasses = named("java.lang.Class");
        Stream.of(BasicType.values())
                .forEach(type -> ofArrays.put(type, named(type.name().toLowerCase(Locale.ROOT) + "[]")));
    }

    int withId(long id) {
        long found = byId.get(id);
        return found == LongMap.ABSENT ? unknown : (int) found;
    }

    int ofArray(BasicType elements) {
        return requireNonNull(ofArrays.get(elements));
    }

    /**
     * Gives the objects of the classes that are never unloaded, which are roots. Any other class is held by its instances.
     * {@code classOf} gives an object's class.
     */
    List<Integer> pin(IntUnaryOperator classOf) {
        List<Integer> lasting = new ArrayList<>();
        for (DumpClass type : all.subList(0, survey.classes.size())) {
            int loader = survey.addresses.objectAt(link(type, 1));
            int own = survey.addresses.objectAt(survey.records.id(type.at));
            // Roots come last in a dump, so in one that is not whole, those of the loaders may be missing.
            if (survey.fault().isPresent()
                    || loader == ObjectGraph.NONE
                    || LASTING_LOADERS.contains(all.get(classOf.applyAsInt(loader)).name)) {
                lasting.add(own);
            } else {
                type.pinned = own;
            }
        }
        return lasting;
    }

    private long link(DumpClass type, int link) {
        return survey.file.id(survey.records.classLink(type.at, link));
    }

    private DumpClass read(long at) throws IOException {
        var type = new DumpClass(survey.className(survey.records.id(at)));
        type.at = at;
        type.isBoot = link(type, 1) == 0;
        survey.records.readClass(at, survey.file.length, (nameId, fieldType, value) -> {
            String name = fieldNames.computeIfAbsent(nameId, survey::string);
            if (value >= 0) {
                type.statics.add(new DumpClass.Field(name, fieldType, value));
            } else {
                type.fields.add(new DumpClass.Field(name, fieldType, type.ownBytes));
                type.ownBytes += fieldType.bytes(survey.file.idSize);
            }
        });
        return type;
    }

    private void findReferences() throws UnsupportedInputException {
        for (DumpClass type : all) {
            if (type.lineage().skip(1 + DEEPEST).findAny().isPresent()) {
                survey.note(new GarbledException("a class that is its own superclass, or has over "
                        + Counts.text(DEEPEST, "superclass", "superclasses")));
                type.superclass = null;
            }
        }
        if (all.stream()
                        .flatMap(DumpClass::lineage)
                        .mapToLong(type -> type.fields.size())
                        .sum()
                > MOST_FIELDS) {
            throw UnsupportedInputException.pastLimit(MOST_FIELDS, "own and inherited fields");
        }
        for (DumpClass type : all) {
            List<DumpClass.Field> references = type.allFields().stream()
                    .filter(field -> field.type() == BasicType.OBJECT)
                    .toList();
            type.fieldBytes = type.lineage().mapToLong(each -> each.ownBytes).sum();
            type.referenceOffsets =
                    references.stream().mapToInt(field -> (int) field.at()).toArray();
            if (type.lineage().anyMatch(each -> each.name.equals("java.lang.ref.Reference"))) {
                // A subclass may have a field of the same name, and comes first.
                type.referent =
                        references.stream().map(DumpClass.Field::name).toList().lastIndexOf("referent");
            }
        }
    }

    private int named(String name) {
        return IntStream.range(0, all.size())
                .filter(at -> all.get(at).name.equals(name))
                .findFirst()
                .orElseGet(() -> {
                    all.add(new DumpClass(name));
                    return all.size() - 1;
                });
    }
}
