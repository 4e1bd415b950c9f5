package org.heapspy.hotspot.memory;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.heapspy.compose.ClassNames;

/** Finds the memory of a running JVM's direct buffers, from the JDK's own list of their cleaners. */
final class DirectBlocks {
    private static final String CLEANER = "jdk.internal.ref.Cleaner";
    private static final String DEALLOCATOR = "java.nio.DirectByteBuffer$Deallocator";
    private static final int MOST = 1 << 20;

    /** Generational ZGC sets one of these bits in a reference, and shifts the address by its position plus one. */
    private static final long REMAPPED_BITS = 0xF000;

    private final VmTables tables;
    private final Memory memory;
    private final ClassDescriptions descriptions;
    private final ObjectHeaders headers;
    private final boolean shiftsReferences;
    private final Map<String, Long> classes = new HashMap<>();
    private final Set<Long> seen = new HashSet<>();

    DirectBlocks(VmTables tables, Memory memory) {
        this.tables = tables;
        this.memory = memory;
        descriptions = new ClassDescriptions(tables);
        headers = new ObjectHeaders(tables, memory);
        shiftsReferences = tables.isOn(memory, "UseZGC")
                && (tables.hasFlag("ZGenerational") ? tables.isOn(memory, "ZGenerational") : tables.jdk(memory) > 21);
    }

    /** Maps each block's start to its end. Throws {@link TornReadException} if a collection moves the list. */
    NavigableMap<Long, Long> read(VmClasses loaded) {
        findClasses(loaded);
        NavigableMap<Long, Long> blocks = new TreeMap<>();
        Long cleaner = classes.get(CLEANER);
        Long deallocator = classes.get(DEALLOCATOR);
        if (cleaner == null || deallocator == null) {
            return blocks;
        }
        long next = offsetOf(cleaner, "next");
        long thunk = offsetOf(cleaner, "thunk");
        long address = offsetOf(deallocator, "address");
        long size = offsetOf(deallocator, "size");
        int steps = 0;
        for (long at = reference(plain(loaded.mirrorOf(cleaner)) + offsetOf(cleaner, "first")); at != 0; ) {
            HeapReader.check(steps++ < MOST && headers.classOf(memory, at) == cleaner, at);
            long action = reference(at + thunk);
            if (headers.classOf(memory, action) == deallocator) {
                long start = memory.word(action + address);
                blocks.put(start, start + memory.word(action + size));
            }
            long following = reference(at + next);
            // A cleaner that has just run points to itself.
            HeapReader.check(following != at, at);
            at = following;
        }
        return blocks;
    }

    /** The addresses can be cached: both classes belong to the boot loader, which never unloads a class. */
    private void findClasses(VmClasses loaded) {
        var symbols = new FieldTables(tables, memory);
        for (long klass : loaded.loaded.keySet()) {
            if (classes.size() < 2 && !seen.contains(klass) && loaded.loaderOf(klass) == 0) {
                String name = ClassNames.source(symbols.symbol(memory.word(klass + tables.field("Klass::_name"))));
                seen.add(klass);
                if (name.equals(CLEANER) || name.equals(DEALLOCATOR)) {
                    classes.put(name, klass);
                }
            }
        }
    }

    private long offsetOf(long klass, String name) {
        return descriptions.of(memory, klass).fields().stream()
                .filter(field -> field.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new UnknownJvmException(name))
                .offset();
    }

    private long reference(long field) {
        return plain(headers.reference(memory, field));
    }

    private long plain(long reference) {
        return shiftsReferences
                ? reference >>> (Long.SIZE - Long.numberOfLeadingZeros(reference & REMAPPED_BITS))
                        & -Long.BYTES
                        & (reference >>> Short.SIZE == 0 ? 0 : -1)
                : reference;
    }
}
