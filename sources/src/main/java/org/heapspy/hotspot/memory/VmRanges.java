package org.heapspy.hotspot.memory;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.Secrets;
import org.jspecify.annotations.Nullable;

/** The addresses that a running JVM's own structures say are its heap, code, stacks, classes and direct buffers. */
final class VmRanges {
    /** Metaspace is reserved in aligned blocks of at least this size, so one address identifies a whole block. */
    private static final long METASPACE_BLOCK = 4 << 20;

    /** A collector's cards, bitmaps and summaries together take at most the heap's size divided by this. */
    private static final int HEAP_PER_TABLE_BYTE = 12;

    /** An allowance for the mark stacks and GC thread stacks that lie among the collector's tables. */
    private static final long AMONG_TABLES = 128 << 20;

    private static final int TRIES = 3;

    record Range(long start, long end, MemoryKind kind, String name) {}

    /** Keyed by start address. */
    final NavigableMap<Long, Range> ranges = new TreeMap<>();

    /** The start and the end of each direct buffer's block. Null until the list has been read whole. */
    @Nullable
    NavigableMap<Long, Long> directBlocks;

    final PageCache memory;

    private final VmTables tables;
    private final Path proc;
    private final DirectBlocks direct;
    private Map<Long, Range> stacks = Map.of();
    private Set<Long> metaspace = Set.of();
    private long tablesFrom;
    private long tablesTo;

    VmRanges(JvmMemory jvm) {
        tables = jvm.tables;
        proc = jvm.process.proc;
        memory = new PageCache(jvm.process);
        direct = new DirectBlocks(tables, memory);
    }

    /** Rereads the ranges. Any part that cannot be read completely keeps its previous value. */
    void update() {
        tryReading(this::readStacks);
        tryReading(this::readClasses);
        ranges.clear();
        stacks.values().forEach(this::add);
        metaspace.forEach(block -> add(new Range(block, block + METASPACE_BLOCK, MemoryKind.METASPACE, "")));
        long code = memory.word(tables.field("CodeCache::_low_bound"));
        add(new Range(code, memory.word(tables.field("CodeCache::_high_bound")), MemoryKind.CODE, ""));
        long reserved =
                memory.word(tables.field("Universe::_collectedHeap")) + tables.field("CollectedHeap::_reserved");
        long heap = memory.word(reserved + tables.field("MemRegion::_start"));
        long bytes = Long.BYTES * memory.word(reserved + tables.field("MemRegion::_word_size"));
        long limit = memory.word(tables.flag("MaxHeapSize"));
        if (!tables.isOn(memory, "UseZGC")) {
            add(new Range(heap, heap + bytes, MemoryKind.JAVA_HEAP, ""));
        }
        // The JVM reserves its code cache, its heap and then the collector's tables, and Linux hands out addresses
        // downwards.
        tablesTo = code;
        tablesFrom = code - limit / HEAP_PER_TABLE_BYTE - AMONG_TABLES;
        tablesFrom -= heap < code && heap + bytes > tablesFrom ? bytes : 0;
    }

    /** An estimate, since the JVM does not export the addresses of most of the collector's tables. */
    boolean isAmongCollectorsTables(long address) {
        return address >= tablesFrom && address < tablesTo;
    }

    static long mostOfTables(long residentHeap) {
        return residentHeap / HEAP_PER_TABLE_BYTE + AMONG_TABLES / 2;
    }

    private void add(Range range) {
        ranges.put(range.start, range);
    }

    private void tryReading(Runnable reading) {
        for (int tries = 0; tries < TRIES; tries++) {
            try {
                memory.forget();
                reading.run();
                return;
            } catch (TornReadException | UnknownJvmException ignored) {
                // The JVM changed the structure during the read, so try again.
            }
        }
    }

    private void readStacks() {
        Map<Long, Range> found = new HashMap<>();
        new VmThreads(tables, memory).all().forEach(thread -> {
            long base = memory.word(thread + tables.field("JavaThread::_stack_base", "Thread::_stack_base"));
            long size = memory.word(thread + tables.field("JavaThread::_stack_size", "Thread::_stack_size"));
            long system = memory.word(thread + tables.field("JavaThread::_osthread", "Thread::_osthread"));
            if (size > 0 && system != 0) {
                long id = memory.u4(system + tables.field("OSThread::_thread_id"));
                Range known = stacks.get(id);
                found.put(id, new Range(base - size, base, MemoryKind.STACKS, known == null ? nameOf(id) : known.name));
            }
        });
        stacks = found;
    }

    private String nameOf(long thread) {
        try {
            return Secrets.maskThreadName(new String(
                            Files.readAllBytes(proc.resolve("root/proc/" + thread + "/comm")), StandardCharsets.UTF_8)
                    .strip());
        } catch (IOException ended) {
            return "";
        }
    }

    private void readClasses() {
        var classes = new VmClasses(tables, memory, new ClassDescriptions(tables));
        Set<Long> blocks = new HashSet<>();
        long layout = tables.field("Klass::_layout_helper");
        long constants = tables.field("InstanceKlass::_constants");
        for (long klass : classes.loaded.keySet()) {
            blocks.add(klass & -METASPACE_BLOCK);
            if (memory.i4(klass + layout) >= 0) {
                blocks.add(memory.word(klass + constants) & -METASPACE_BLOCK);
            }
        }
        metaspace = blocks;
        directBlocks = direct.read(classes);
    }
}
