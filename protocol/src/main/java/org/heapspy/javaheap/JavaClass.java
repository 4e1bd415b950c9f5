package org.heapspy.javaheap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ObjectList;
import org.heapspy.model.Strength;
import org.jspecify.annotations.Nullable;

/** A class of a Java heap. Classes with one name and different loaders are different classes. */
public final class JavaClass {
    private static final Map<String, Strength> REFERENCES = Map.of(
            "java.lang.ref.SoftReference", Strength.SOFT,
            "java.lang.ref.WeakReference", Strength.WEAK,
            "java.lang.ref.FinalReference", Strength.FINAL,
            "java.lang.ref.PhantomReference", Strength.NONE);

    final RawClass raw;

    /** The offsets of an instance's reference fields, inherited ones first. */
    final int[] referenceOffsets;

    /** The index of a {@code Reference}'s referent among the reference fields, or {@link ObjectGraph#NONE}. */
    final int referent;

    final Strength referentStrength;
    /**
     * The index of the {@code discovered} field, through which the collector chains newly cleared references of
     * unrelated owners.
     */
    final int discovered;

    private final int index;
    private final @Nullable JavaClass superclass;
    private final @Nullable BasicType elements;
    private final int object;
    private final int loader;

    /** Made on first use, as most classes are never asked for a field. */
    private volatile @Nullable Fields fields;

    private record Fields(List<JavaField> all, Map<String, JavaField> byName) {}

    JavaClass(int index, RawClass raw, @Nullable JavaClass superclass, ObjectList objects) {
        this.index = index;
        this.raw = raw;
        this.superclass = superclass;
        elements = BasicType.elementsOf(raw.name());
        object = objects.startingAt(raw.mirror());
        loader = objects.startingAt(raw.identity().loader());
        int count = superclass == null ? 0 : superclass.referenceOffsets.length;
        int[] offsets = new int[count + raw.fields().size()];
        for (int at = 0; superclass != null && at < count; at++) {
            offsets[at] = superclass.referenceOffsets[at] + raw.inheritedShift();
        }
        int found = superclass == null ? ObjectGraph.NONE : superclass.referent;
        int link = superclass == null ? ObjectGraph.NONE : superclass.discovered;
        boolean isReference = raw.name().equals("java.lang.ref.Reference");
        for (RawClass.Field field : raw.fields()) {
            if (field.type() == BasicType.OBJECT) {
                found = isReference && field.name().equals("referent") ? count : found;
                link = isReference && field.name().equals("discovered") ? count : link;
                offsets[count++] = (int) field.at();
            }
        }
        referenceOffsets = Arrays.copyOf(offsets, count);
        referent = found;
        discovered = link;
        referentStrength =
                REFERENCES.getOrDefault(raw.name(), superclass == null ? Strength.STRONG : superclass.referentStrength);
    }

    /** What {@link ObjectList#classOf} gives for its instances. */
    public int index() {
        return index;
    }

    /** In source form, as in {@code int[]}. */
    public String name() {
        return raw.name();
    }

    public Optional<JavaClass> superclass() {
        return Optional.ofNullable(superclass);
    }

    /** This class, then each of its superclasses. */
    public Stream<JavaClass> lineage() {
        return Stream.iterate(this, Objects::nonNull, type -> type.superclass);
    }

    public boolean isOrExtends(String className) {
        for (JavaClass type = this; type != null; type = type.superclass) {
            if (type.name().equals(className)) {
                return true;
            }
        }
        return false;
    }

    /** Its {@code java.lang.Class}, or {@link ObjectGraph#NONE}. */
    public int object() {
        return object;
    }

    /** The object of its class loader, or {@link ObjectGraph#NONE} for the JVM's own. */
    public int loader() {
        return loader;
    }

    /** Null unless it is an array. */
    public @Nullable BasicType elements() {
        return elements;
    }

    /** The instance fields, inherited ones first. */
    public List<JavaField> fields() {
        return allFields().all;
    }

    /** The number of instance fields that are references. */
    public int references() {
        return referenceOffsets.length;
    }

    /** If a subclass hides a field with one of the same name, this gives the superclass's field. */
    public Optional<JavaField> field(String name) {
        return Optional.ofNullable(allFields().byName.get(name));
    }

    /** The field that {@code owner} declares, even if a superclass or subclass has one of the same name. */
    public Optional<JavaField> field(String owner, String name) {
        return fields().stream()
                .filter(field -> field.name().equals(name) && field.owner().equals(owner))
                .findFirst();
    }

    /** Numbers the references among some fields, from {@code firstReference} on. */
    List<JavaField> typed(List<RawClass.Field> declared, int firstReference) {
        List<JavaField> typed = new ArrayList<>();
        int reference = firstReference;
        for (RawClass.Field field : declared) {
            typed.add(new JavaField(
                    name(),
                    field.name(),
                    field.type(),
                    field.at(),
                    field.type() == BasicType.OBJECT ? reference++ : ObjectGraph.NONE));
        }
        return typed;
    }

    private Fields allFields() {
        Fields known = fields;
        if (known == null) {
            List<JavaField> all = Stream.concat(
                            superclass().stream()
                                    .flatMap(above -> above.fields().stream())
                                    .map(field -> new JavaField(
                                            field.owner(),
                                            field.name(),
                                            field.type(),
                                            field.at() + raw.inheritedShift(),
                                            field.reference())),
                            typed(raw.fields(), superclass == null ? 0 : superclass.referenceOffsets.length).stream())
                    .toList();
            Map<String, JavaField> byName = new HashMap<>();
            all.forEach(field -> byName.putIfAbsent(field.name(), field));
            known = new Fields(all, byName);
            fields = known;
        }
        return known;
    }
}
