package org.heapspy.hotspot.memory;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongToIntFunction;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Root;

/** The references that lie in the JVM's own data on its classes, and in static fields. */
final class VmRoots {
    /** A reference that no field of the object holds. */
    record Link(String name, int target) {}

    final List<Root> roots = new ArrayList<>();
    final Map<Integer, List<Link>> links = new HashMap<>();

    /** The class that each {@code java.lang.Class} stands for. */
    final Map<Integer, VmClass> mirrored = new HashMap<>();

    /** For a class that can be unloaded, the object that its instances keep alive. */
    final Map<Integer, Integer> mirrors = new HashMap<>();

    /** The object that the handle at an address leads to, or 0. */
    static long target(Memory memory, long handle) {
        long slot = memory.word(handle);
        return slot == 0 ? 0 : memory.word(slot);
    }

    /** Reads the classes whose {@code java.lang.Class} is among the objects. */
    VmRoots(FrozenMemory jvm, Memory heap, LongToIntFunction objectAt) {
        VmTables tables = jvm.tables;
        Memory memory = jvm.memory;
        jvm.classes.loaded.forEach((klass, loaderData) -> {
            long address = target(memory, klass + tables.field("Klass::_java_mirror"));
            int mirror = objectAt.applyAsInt(address);
            VmClass type = mirror == ObjectGraph.NONE ? null : jvm.classes.at(klass);
            if (type == null) {
                return;
            }
            mirrored.put(mirror, type);
            for (VmClass.Field field : type.statics()) {
                if (VmClass.isReference(field.type())) {
                    link(
                            mirror,
                            field.name(),
                            objectAt.applyAsInt(jvm.headers.reference(heap, address + field.offset())));
                }
            }
            long cache = type.shape() == VmClass.Shape.ARRAY
                    ? 0
                    : memory.word(memory.word(klass + tables.field("InstanceKlass::_constants"))
                            + tables.field("ConstantPool::_cache"));
            if (cache != 0) {
                link(
                        mirror,
                        "<constants>",
                        objectAt.applyAsInt(
                                target(memory, cache + tables.field("ConstantPoolCache::_resolved_references"))));
            }
            long loader = target(memory, loaderData + tables.field("ClassLoaderData::_class_loader"));
            // A hidden class may be unloaded before its loader is.
            boolean livesAlone = memory.u1(loaderData + tables.field("ClassLoaderData::_has_class_mirror_holder")) != 0;
            if (loader == 0 && !livesAlone) {
                roots.add(new Root(Root.Kind.SYSTEM_CLASS, "", "", mirror));
            } else {
                mirrors.put(type.index(), mirror);
                link(livesAlone ? ObjectGraph.NONE : objectAt.applyAsInt(loader), "<loaded class>", mirror);
            }
        });
    }

    void link(int from, String name, int to) {
        if (from != ObjectGraph.NONE && to != ObjectGraph.NONE) {
            links.computeIfAbsent(from, object -> new ArrayList<>()).add(new Link(name, to));
        }
    }
}
