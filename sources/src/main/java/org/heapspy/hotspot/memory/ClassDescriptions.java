package org.heapspy.hotspot.memory;

import java.util.ArrayList;
import java.util.List;
import org.heapspy.column.LongMap;
import org.heapspy.compose.ClassNames;

/**
 * Caches the facts about each loaded class that collections do not change. They are read while the JVM runs, so a
 * freeze only has to check that no other class has since taken the same address. For one thread at a time.
 */
final class ClassDescriptions {
    private final VmTables tables;
    private final long layoutAt;
    private final long nameAt;
    private final long mirrorAt;
    private final long poolAt;
    private final long stateAt;
    private final LongMap indexes = new LongMap();
    private final List<Description> all = new ArrayList<>();

    /** Changes when a class is linked or redefined, or when another class takes its address. */
    private record Stamp(long name, long mirrorSlot, long pool, int state) {
        boolean isSame(Stamp other) {
            return name == other.name && mirrorSlot == other.mirrorSlot && pool == other.pool && state == other.state;
        }
    }

    /** {@code constantsSlot} is where the JVM keeps the address of the class's resolved constants, or is 0. */
    record Description(Stamp stamp, String name, List<FieldTables.Field> fields, long constantsSlot) {}

    ClassDescriptions(VmTables tables) {
        this.tables = tables;
        layoutAt = tables.field("Klass::_layout_helper");
        nameAt = tables.field("Klass::_name");
        mirrorAt = tables.field("Klass::_java_mirror");
        poolAt = tables.field("InstanceKlass::_constants");
        stateAt = tables.field("InstanceKlass::_init_state");
    }

    Description of(Memory memory, long klass) {
        boolean isArray = memory.i4(klass + layoutAt) < 0;
        var stamp = new Stamp(
                memory.word(klass + nameAt),
                memory.word(klass + mirrorAt),
                isArray ? 0 : memory.word(klass + poolAt),
                isArray ? 0 : memory.u1(klass + stateAt));
        int index = (int) indexes.get(klass);
        if (index != LongMap.ABSENT && all.get(index).stamp.isSame(stamp)) {
            return all.get(index);
        }
        var fields = new FieldTables(tables, memory);
        long cache = isArray ? 0 : memory.word(stamp.pool + tables.field("ConstantPool::_cache"));
        var read = new Description(
                stamp,
                ClassNames.source(fields.symbol(stamp.name)),
                isArray ? List.of() : fields.of(klass),
                cache == 0 ? 0 : memory.word(cache + tables.field("ConstantPoolCache::_resolved_references")));
        indexes.put(klass, all.size());
        all.add(read);
        return read;
    }
}
