package org.heapspy.hotspot.memory;

/** The state needed to read a frozen JVM's objects. Valid for one thread and one freeze. */
final class FrozenMemory {
    final ProcessMemory process;
    final VmTables tables;
    final Memory memory;
    final ObjectHeaders headers;
    final VmClasses classes;
    final ObjectSizer sizer;

    /** For reading that ends within the freeze. */
    FrozenMemory(JvmMemory jvm) {
        this(jvm, new PageCache(jvm.process), new ClassDescriptions(jvm.tables));
    }

    FrozenMemory(JvmMemory jvm, Memory memory, ClassDescriptions descriptions) {
        process = jvm.process;
        tables = jvm.tables;
        this.memory = memory;
        headers = new ObjectHeaders(tables, memory);
        classes = new VmClasses(tables, memory, descriptions);
        sizer = new ObjectSizer(headers, memory.i4(tables.field("java_lang_Class::_oop_size_offset")));
    }
}
