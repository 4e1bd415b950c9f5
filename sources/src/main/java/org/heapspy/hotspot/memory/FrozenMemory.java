package org.heapspy.hotspot.memory;

/** What is needed to read objects while a JVM is held. For one thread, and one hold. */
final class FrozenMemory {
    final ProcessMemory process;
    final VmTables tables;
    final Memory memory;
    final ObjectHeaders headers;
    final VmClasses classes;
    final ObjectSizer sizer;

    FrozenMemory(JvmMemory jvm) {
        process = jvm.process;
        tables = jvm.tables;
        memory = new PageCache(process);
        headers = new ObjectHeaders(tables, memory);
        classes = new VmClasses(tables, memory);
        sizer = new ObjectSizer(headers, memory.i4(tables.field("java_lang_Class::_oop_size_offset")));
    }
}
