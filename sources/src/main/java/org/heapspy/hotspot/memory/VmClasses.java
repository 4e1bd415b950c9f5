package org.heapspy.hotspot.memory;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.heapspy.compose.ClassNames;
import org.heapspy.compose.LongMap;
import org.jspecify.annotations.Nullable;

/** The classes of a JVM that is held, each read when it is first asked for. For one thread. */
final class VmClasses {
    /** Of a dead object, or of one from the JDK's archive that is not in use. Only its size can be trusted. */
    static final String NOT_LOADED = "<class not loaded>";

    private static final int MOST = 1 << 22;
    private static final int DEEPEST = 500;
    private static final Set<String> WEAK =
            Set.of("java.lang.ref.WeakReference", "java.lang.ref.SoftReference", "java.lang.ref.PhantomReference");

    final List<VmClass> all = new ArrayList<>();

    /** The address of each loaded class, and that of its loader's data. */
    final Map<Long, Long> loaded = new LinkedHashMap<>();

    private final VmTables tables;
    private final Memory memory;
    private final FieldTables fields;
    private final LongMap indexes = new LongMap();

    VmClasses(VmTables tables, Memory memory) {
        this.tables = tables;
        this.memory = memory;
        fields = new FieldTables(tables, memory);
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
            long object =
                    memory.word(tables.field("vmClasses::_klasses[static_cast<int>(vmClassID::Object_klass_knum)]"));
            return klass > 0 && memory.word(klass + tables.field("Klass::_primary_supers[0]")) == object
                    ? read(klass, 0)
                    : null;
        } catch (TornReadException e) {
            return null;
        }
    }

    private VmClass read(long klass, int depth) {
        HeapReader.check(depth < DEEPEST, klass);
        if (indexes.get(klass) != LongMap.ABSENT) {
            return all.get((int) indexes.get(klass));
        }
        int layout = memory.i4(klass + tables.field("Klass::_layout_helper"));
        String stored = loaded.containsKey(klass)
                ? fields.symbol(memory.word(klass + tables.field("Klass::_name")))
                : NOT_LOADED;
        String name = ClassNames.source(stored.replace("+0x", "/0x"));
        VmClass read = layout < 0 ? array(name, stored.charAt(1), layout) : instance(klass, name, layout, depth);
        indexes.put(klass, all.size());
        all.add(read);
        return read;
    }

    private VmClass array(String name, char element, int layout) {
        return new VmClass(
                all.size(),
                name,
                VmClass.Shape.ARRAY,
                part(layout, "header_size"),
                part(layout, "log2_element_size"),
                element,
                List.of(),
                List.of(),
                List.of(),
                -1);
    }

    private VmClass instance(long klass, String name, int layout, int depth) {
        long parent = loaded.containsKey(klass) ? memory.word(klass + tables.field("Klass::_super")) : 0;
        VmClass above = parent == 0 ? null : read(parent, depth + 1);
        List<VmClass.Field> own = loaded.containsKey(klass) ? fields.of(klass) : List.of();
        int bytes = layout & ~tables.constant("Klass::_lh_instance_slow_path_bit");
        List<VmClass.Field> ofInstance = Stream.concat(
                        above == null ? Stream.empty() : above.fields().stream(),
                        own.stream().filter(field -> !field.isStatic()))
                .toList();
        HeapReader.check(ofInstance.stream().allMatch(field -> field.offset() > 0 && field.offset() < bytes), klass);
        int weakAt = above == null ? -1 : above.weakAt();
        if (above != null && WEAK.contains(name)) {
            weakAt = above.field("referent", 'L').map(VmClass.Field::offset).orElse(-1);
        }
        VmClass.Shape shape = switch (name) {
            case "java.lang.Class" -> VmClass.Shape.MIRROR;
            case "jdk.internal.vm.StackChunk" -> VmClass.Shape.STACK_CHUNK;
            default -> VmClass.Shape.INSTANCE;
        };
        return new VmClass(
                all.size(),
                name,
                shape,
                bytes,
                0,
                ' ',
                ofInstance,
                ofInstance.stream()
                        .filter(field -> VmClass.isReference(field.type()))
                        .toList(),
                own.stream().filter(VmClass.Field::isStatic).toList(),
                weakAt);
    }

    private int part(int layout, String name) {
        return layout >> tables.constant("Klass::_lh_" + name + "_shift")
                & tables.constant("Klass::_lh_" + name + "_mask");
    }
}
