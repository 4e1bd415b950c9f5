package org.heapspy.hotspot.memory;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.fornwall.jelf.ElfException;
import net.fornwall.jelf.ElfFile;
import net.fornwall.jelf.ElfSymbol;

/**
 * The offsets, sizes, constants and flags that a JVM exports. Names change between releases, so a method may be given
 * several, and throws {@link UnknownJvmException} if the JVM has none of them.
 */
final class VmTables {
    private static final int MOST_ENTRIES = 20_000;

    private final Map<String, Long> symbols;
    private final Map<String, Long> fields = new HashMap<>();
    private final Map<String, Long> sizes = new HashMap<>();
    private final Map<String, Long> constants = new HashMap<>();
    private final Map<String, Long> flags = new HashMap<>();

    /** Gives the address of one of an entry's columns, by its name. */
    private interface Entry {
        long column(String name);
    }

    VmTables(ProcessMemory process, ProcessMemory.Mapping library, Memory memory) throws IOException {
        symbols = symbolsOf(process.proc.resolve("root" + library.file()), library.start());
        forEach(
                memory,
                "Struct",
                "TypeName",
                (type, entry) -> fields.put(
                        type + "::" + memory.text(memory.word(entry.column("FieldName"))),
                        memory.word(entry.column(memory.i4(entry.column("IsStatic")) == 0 ? "Offset" : "Address"))));
        forEach(memory, "Type", "TypeName", (type, entry) -> sizes.put(type, memory.word(entry.column("Size"))));
        forEach(
                memory,
                "IntConstant",
                "Name",
                (name, entry) -> constants.put(name, (long) memory.i4(entry.column("Value"))));
        forEach(
                memory,
                "LongConstant",
                "Name",
                (name, entry) -> constants.put(name, memory.word(entry.column("Value"))));
        long first = memory.word(field("JVMFlag::flags"));
        // The last flag is only an end marker.
        for (long at = 0, count = Math.min(MOST_ENTRIES, memory.word(field("JVMFlag::numFlags")) - 1);
                at < count;
                at++) {
            long flag = first + at * size("JVMFlag");
            flags.put(
                    memory.text(memory.word(flag + field("JVMFlag::_name"))),
                    memory.word(flag + field("JVMFlag::_addr")));
        }
    }

    /** The feature release. */
    int jdk(Memory memory) {
        return memory.i4(field("Abstract_VM_Version::_vm_major_version"));
    }

    boolean has(String field) {
        return fields.containsKey(field);
    }

    /** The offset of a field, or the address of a static one. */
    long field(String... names) {
        return first(fields, names);
    }

    long size(String type) {
        return first(sizes, type);
    }

    int constant(String... names) {
        return (int) first(constants, names);
    }

    boolean hasConstant(String name) {
        return constants.containsKey(name);
    }

    /** The address of a flag's value. */
    long flag(String name) {
        return first(flags, name);
    }

    boolean hasFlag(String name) {
        return flags.containsKey(name);
    }

    /** False too if this JVM has no such flag. */
    boolean isOn(Memory memory, String flag) {
        return hasFlag(flag) && memory.u1(flag(flag)) != 0;
    }

    private void forEach(Memory memory, String table, String key, BiConsumer<String, Entry> action) {
        String prefix = "gHotSpotVM" + table;
        Map<String, Long> offsets = new HashMap<>();
        long first = memory.word(first(symbols, prefix + "s"));
        long stride = memory.word(first(symbols, prefix + "EntryArrayStride"));
        for (int row = 0; row < MOST_ENTRIES; row++) {
            long start = first + row * stride;
            Entry entry = column -> start
                    + offsets.computeIfAbsent(
                            column, name -> memory.word(first(symbols, prefix + "Entry" + name + "Offset")));
            long name = memory.word(entry.column(key));
            if (name == 0) {
                return;
            }
            action.accept(memory.text(name), entry);
        }
    }

    private static Map<String, Long> symbolsOf(Path library, long base) throws IOException {
        try (FileChannel file = FileChannel.open(library)) {
            ElfFile elf = ElfFile.from(file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()));
            if (elf.ei_class != ElfFile.CLASS_64 || elf.getDynamicSymbolTableSection() == null) {
                throw new UnknownJvmException("64-bit structures");
            }
            return Stream.of(elf.getDynamicSymbolTableSection().symbols)
                    .filter(symbol -> symbol.getType() == ElfSymbol.STT_OBJECT && symbol.getName() != null)
                    .collect(Collectors.toMap(
                            ElfSymbol::getName, symbol -> base + symbol.st_value, (one, other) -> one));
        } catch (ElfException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static long first(Map<String, Long> table, String... names) {
        for (String name : names) {
            Long value = table.get(name);
            if (value != null) {
                return value;
            }
        }
        throw new UnknownJvmException(names[0]);
    }
}
