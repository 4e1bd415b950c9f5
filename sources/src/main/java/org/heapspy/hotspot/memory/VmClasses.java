package org.heapspy.hotspot.memory;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.heapspy.column.LongMap;
import org.heapspy.javaheap.RawClass;
import org.heapspy.javaheap.StackChunks;
import org.heapspy.model.HeapClass;
import org.jspecify.annotations.Nullable;

/** The classes of a frozen JVM, each read on first use. For one thread. */
final class VmClasses {
    /** The class name for a dead object or an unused one from the JDK's archive, of which only the size is reliable. */
    static final String NOT_LOADED = "<class not loaded>";

    private static final int MOST = 1 << 22;
    private static final int DEEPEST = 500;

    final List<VmClass> all = new ArrayList<>();

    /** Maps the address of each loaded class to that of its loader's data. */
    final Map<Long, Long> loaded = new LinkedHashMap<>();

    private final VmTables tables;
    private final Memory memory;
    private final ClassDescriptions descriptions;
    private final LongMap indexes = new LongMap();

    VmClasses(VmTables tables, Memory memory, ClassDescriptions descriptions) {
        this.tables = tables;
        this.memory = memory;
        this.descriptions = descriptions;
        int steps = 0;
        for (long loader = memory.word(tables.field("ClassLoaderDataGraph::_head"));
                loader != 0;
                loader = memory.word(loader + tables.field("ClassLoaderData::_next"))) {
            HeapReader.check(steps++ < MOST, loader);
            for (long klass = memory.word(loader + tables.field("ClassLoaderData::_klasses"));
                    klass != 0;
                    klass = memory.word(klass + tables.field("Klass::_next_link"))) {
                HeapReader.check(steps++ < MOST, klass);
                loaded.put(klass, loader);
            }
        }
    }

    /** Null if no class is there. */
    @Nullable
    VmClass at(long klass) {
        long known = klass <= 0 ? LongMap.ABSENT : indexes.get(klass);
        if (known != LongMap.ABSENT) {
            return all.get((int) known);
        }
        try {
            return klass > 0 && memory.word(klass + tables.field("Klass::_primary_supers[0]")) == objectClass()
                    ? read(klass, 0)
                    : null;
        } catch (TornReadException e) {
            return null;
        }
    }

    /** Reads the classes whose {@code java.lang.Class} lies between two addresses, since their static fields do too. */
    void readMirroredIn(long from, long to) {
        loaded.keySet().stream()
                .filter(klass -> mirrorOf(klass) >= from && mirrorOf(klass) < to)
                .forEach(this::at);
    }

    /** Reads everything that a collection or class unloading could change, so that {@link KeptPages} retains it. */
    void touchAll() {
        for (long klass : loaded.keySet()) {
            try {
                mirrorOf(klass);
                loaderOf(klass);
                constantsOf(klass);
            } catch (TornReadException ignored) {
                // The class is still being defined, and has no instances yet.
            }
        }
    }

    private VmClass read(long klass, int depth) {
        HeapReader.check(depth < DEEPEST, klass);
        if (indexes.get(klass) != LongMap.ABSENT) {
            return all.get((int) indexes.get(klass));
        }
        int layout = memory.i4(klass + tables.field("Klass::_layout_helper"));
        RawClass raw = loaded.containsKey(klass) ? loadedClass(klass, layout, depth) : RawClass.named(NOT_LOADED);
        VmClass read = layout < 0
                ? new VmClass(
                        all.size(),
                        raw,
                        VmClass.Shape.ARRAY,
                        part(layout, "header_size"),
                        part(layout, "log2_element_size"))
                : new VmClass(all.size(), raw, shapeOf(raw.name()), instanceBytes(layout), 0);
        indexes.put(klass, all.size());
        all.add(read);
        return read;
    }

    private RawClass loadedClass(long klass, int layout, int depth) {
        var identity = new HeapClass(nameOf(klass), loaderOf(klass));
        long mirror = mirrorOf(klass);
        if (layout < 0) {
            return new RawClass(
                    identity, read(objectClass(), depth + 1).index(), mirror, List.of(), 0, List.of(), List.of());
        }
        long parent = memory.word(klass + tables.field("Klass::_super"));
        List<RawClass.Field> own = new ArrayList<>();
        List<RawClass.Field> statics = new ArrayList<>();
        for (FieldTables.Field field : descriptions.of(memory, klass).fields()) {
            HeapReader.check(field.offset() > 0 && (field.isStatic() || field.offset() < instanceBytes(layout)), klass);
            (field.isStatic() ? statics : own)
                    .add(new RawClass.Field(
                            field.name(), field.type(), field.offset() + (field.isStatic() ? mirror : 0)));
        }

        return new RawClass(
                identity,
                parent == 0 ? -1 : read(parent, depth + 1).index(),
                mirror,
                own,
                0,
                statics,
                List.of(new RawClass.Link(RawClass.Link.Kind.CONSTANTS, constantsOf(klass))));
    }

    private long constantsOf(long klass) {
        long slot = descriptions.of(memory, klass).constantsSlot();
        return slot == 0 ? 0 : memory.word(slot);
    }

    String nameOf(long klass) {
        return descriptions.of(memory, klass).name();
    }

    /** The address of a loaded class's loader, or 0 for the boot loader. */
    long loaderOf(long klass) {
        return memory.handle(requireNonNull(loaded.get(klass)) + tables.field("ClassLoaderData::_class_loader"));
    }

    long mirrorOf(long klass) {
        return memory.handle(klass + tables.field("Klass::_java_mirror"));
    }

    private long objectClass() {
        return memory.word(tables.field("vmClasses::_klasses[static_cast<int>(vmClassID::Object_klass_knum)]"));
    }

    private int instanceBytes(int layout) {
        return layout & ~tables.constant("Klass::_lh_instance_slow_path_bit");
    }

    private static VmClass.Shape shapeOf(String name) {
        return switch (name) {
            case "java.lang.Class" -> VmClass.Shape.MIRROR;
            case StackChunks.CLASS -> VmClass.Shape.STACK_CHUNK;
            default -> VmClass.Shape.INSTANCE;
        };
    }

    private int part(int layout, String name) {
        return layout >> tables.constant("Klass::_lh_" + name + "_shift")
                & tables.constant("Klass::_lh_" + name + "_mask");
    }
}
