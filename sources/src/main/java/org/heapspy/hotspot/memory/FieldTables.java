package org.heapspy.hotspot.memory;

import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.heapspy.javaheap.BasicType;

/** Reads the fields that a class declares, and those that the JVM has added to it. */
record FieldTables(VmTables tables, Memory memory) {
    private static final int MOST_FIELDS = 1 << 16;

    /** The offset of a static field is in the class's {@code java.lang.Class}. */
    record Field(String name, BasicType type, int offset, boolean isStatic) {}

    List<Field> of(long klass) {
        long pool = memory.word(klass + tables.field("InstanceKlass::_constants")) + tables.size("ConstantPool");
        return tables.has("InstanceKlass::_fields") ? ofArray(klass, pool) : ofStream(klass, pool);
    }

    String symbol(long address) {
        return memory.text(
                address + tables.field("Symbol::_body"),
                memory.u2(address + tables.field("Symbol::_length")),
                StandardCharsets.UTF_8);
    }

    /** Up to JDK 20. */
    private List<Field> ofArray(long klass, long pool) {
        long array = memory.word(klass + tables.field("InstanceKlass::_fields"));
        int slots = tables.constant("FieldInfo::field_slots");
        List<Field> fields = new ArrayList<>();
        for (int at = 0, end = memory.i4(array + tables.field("Array<int>::_length")); at + slots <= end; at += slots) {
            HeapReader.check(fields.size() < MOST_FIELDS, array);
            long entry = array + tables.field("Array<u2>::_data") + (long) Character.BYTES * at;
            ToIntFunction<String> slot = name -> memory.u2(entry + (long) Character.BYTES * tables.constant(name));
            int access = slot.applyAsInt("FieldInfo::access_flags_offset");
            // Each generic signature has a slot at the array's end.
            end -= (access & tables.constant("JVM_ACC_FIELD_HAS_GENERIC_SIGNATURE")) == 0 ? 0 : 1;
            int packed = slot.applyAsInt("FieldInfo::high_packed_offset") << Character.SIZE
                    | slot.applyAsInt("FieldInfo::low_packed_offset");
            fields.add(field(
                    (access & tables.constant("JVM_ACC_FIELD_INTERNAL")) == 0 ? pool : vmSymbols(),
                    slot.applyAsInt("FieldInfo::name_index_offset"),
                    slot.applyAsInt("FieldInfo::signature_index_offset"),
                    packed >>> tables.constant("FIELDINFO_TAG_SIZE"),
                    access));
        }
        return fields;
    }

    private List<Field> ofStream(long klass, long pool) {
        long stream = memory.word(klass + tables.field("InstanceKlass::_fieldinfo_stream"));
        var numbers = new CompressedInts(tables, memory, stream + tables.field("Array<u1>::_data"));
        int count = numbers.next() + numbers.next();
        HeapReader.check(count >= 0 && count < MOST_FIELDS, stream);
        int optional = bit("initialized") | bit("generic") | bit("contended");
        int injected = bit("injected");
        List<Field> fields = new ArrayList<>();
        while (fields.size() < count) {
            int name = numbers.next();
            int signature = numbers.next();
            int offset = numbers.next();
            int access = numbers.next();
            int flags = numbers.next();
            numbers.skip(Integer.bitCount(flags & optional));
            fields.add(field((flags & injected) == 0 ? pool : vmSymbols(), name, signature, offset, access));
        }
        return fields;
    }

    private Field field(long symbols, int name, int signature, int offset, int access) {
        long descriptor = memory.word(symbols + (long) Long.BYTES * signature);
        return new Field(
                symbol(memory.word(symbols + (long) Long.BYTES * name)),
                typeOf((char) memory.u1(descriptor + tables.field("Symbol::_body"))),
                offset,
                Modifier.isStatic(access));
    }

    private static BasicType typeOf(char descriptor) {
        return switch (descriptor) {
            case 'L', '[' -> BasicType.OBJECT;
            case 'Z' -> BasicType.BOOLEAN;
            case 'C' -> BasicType.CHAR;
            case 'F' -> BasicType.FLOAT;
            case 'D' -> BasicType.DOUBLE;
            case 'B' -> BasicType.BYTE;
            case 'S' -> BasicType.SHORT;
            case 'I' -> BasicType.INT;
            case 'J' -> BasicType.LONG;
            default -> throw new UnknownJvmException("a field of the type " + descriptor);
        };
    }

    private long vmSymbols() {
        return tables.field("Symbol::_vm_symbols[0]");
    }

    private int bit(String flag) {
        return 1 << tables.constant("FieldInfo::FieldFlags::_ff_" + flag);
    }
}
