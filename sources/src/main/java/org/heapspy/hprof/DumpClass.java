package org.heapspy.hprof;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.heapspy.model.ObjectGraph;
import org.jspecify.annotations.Nullable;

/** A class of a dump, with where its instances have their references. */
final class DumpClass {
    /** {@code at} is a position in the file for a static field, and for another its offset among its class's own. */
    record Field(String name, BasicType type, long at) {}

    final String name;
    final List<Field> statics = new ArrayList<>();
    final List<Field> fields = new ArrayList<>();

    /** Its position in the file, or -1 if the dump does not describe it. */
    long at = -1;

    @Nullable
    DumpClass superclass;

    int ownBytes;

    /** Whether it is of the JDK's core, to some classes of which the JVM adds fields that no dump shows. */
    boolean isBoot;

    /** The class's own object, if its instances keep it from being unloaded. */
    int pinned = ObjectGraph.NONE;

    // These are of an instance, with the fields of all superclasses.
    long fieldBytes;
    int[] referenceOffsets = new int[0];
    int referent = -1;

    DumpClass(String name) {
        this.name = name;
    }

    /** It and its superclasses, in the order in which an instance has their fields. */
    Stream<DumpClass> lineage() {
        return Stream.iterate(this, Objects::nonNull, type -> type.superclass);
    }

    /** Each with its offset in an instance. */
    List<Field> allFields() {
        List<Field> all = new ArrayList<>();
        long start = 0;
        for (DumpClass type = this; type != null; type = type.superclass) {
            for (Field field : type.fields) {
                all.add(new Field(field.name, field.type, start + field.at));
            }
            start += type.ownBytes;
        }
        return all;
    }
}
