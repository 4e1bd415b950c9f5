package org.heapspy.javaheap;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.heapspy.column.LongMap;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ObjectList;
import org.heapspy.model.Omission;
import org.jspecify.annotations.Nullable;

/** The classes of a heap, and which of them can be unloaded. */
final class JavaClasses {
    /** These load classes for as long as the JVM runs. */
    private static final Set<String> LASTING_LOADERS = Set.of(
            "jdk.internal.loader.ClassLoaders$AppClassLoader",
            "jdk.internal.loader.ClassLoaders$PlatformClassLoader",
            "sun.misc.Launcher$AppClassLoader",
            "sun.misc.Launcher$ExtClassLoader");

    final List<JavaClass> all;
    private final ObjectList objects;
    private final JavaClass[] byIndex;
    private final boolean[] unloadable;
    private final LongMap byObject = new LongMap();

    JavaClasses(RawHeap raw) {
        objects = raw.objects();
        byIndex = new JavaClass[raw.classes().size()];
        all = IntStream.range(0, byIndex.length)
                .mapToObj(index -> link(raw.classes(), index))
                .toList();
        // In an incomplete heap the loaders' roots may be missing, so treat every class as permanently loaded.
        boolean allLast = raw.omissions().contains(Omission.UNREAD_OBJECTS);
        unloadable = new boolean[byIndex.length];
        for (JavaClass type : all) {
            if (type.object() != ObjectGraph.NONE) {
                byObject.put(type.object(), type.index());
                unloadable[type.index()] = !allLast
                        && type.loader() != ObjectGraph.NONE
                        && !LASTING_LOADERS.contains(of(type.loader()).name());
            }
        }
    }

    JavaClass of(int object) {
        return byIndex[objects.classOf(object)];
    }

    /** The class that a {@code java.lang.Class} stands for. Null for any other object, and for a primitive type's. */
    @Nullable
    JavaClass describedBy(int object) {
        long index = byObject.get(object);
        return index == LongMap.ABSENT ? null : byIndex[(int) index];
    }

    /** An unloadable class is kept alive by its loader and its instances. Every other class is a root. */
    boolean isUnloadable(JavaClass type) {
        return unloadable[type.index()];
    }

    /** Static references are numbered after the instance fields of the class's {@code java.lang.Class} object. */
    List<JavaField> statics(JavaClass type) {
        return type.object() == ObjectGraph.NONE
                ? List.of()
                : type.typed(type.raw.statics(), of(type.object()).referenceOffsets.length);
    }

    private JavaClass link(List<RawClass> raw, int index) {
        if (byIndex[index] == null) {
            int above = raw.get(index).superclass();
            byIndex[index] = new JavaClass(index, raw.get(index), above < 0 ? null : link(raw, above), objects);
        }
        return byIndex[index];
    }
}
