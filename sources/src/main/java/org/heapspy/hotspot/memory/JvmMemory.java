package org.heapspy.hotspot.memory;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.JvmFacts;

/** The memory of a running JVM whose structures we know. */
public final class JvmMemory implements Closeable, VmFlags {
    public static final int OLDEST_JDK = 17;
    /** Before raising this, make the tests pass on the new release, and check its source for new watchdogs. */
    public static final int NEWEST_JDK = 25;

    final ProcessMemory process;
    final VmTables tables;
    private final PageCache cache;
    private final long heap;
    private final HeapReader reader;

    private JvmMemory(ProcessMemory process, JvmFacts jvm) throws IOException, MemoryObstacle.Found {
        this.process = process;
        cache = new PageCache(process);
        ProcessMemory.Mapping library = process.mappings().stream()
                .filter(mapping -> mapping.offset() == 0 && mapping.file().contains("/libjvm.so"))
                .findFirst()
                .orElseThrow(() -> new MemoryObstacle.Found(MemoryObstacle.NOT_STARTED));
        tables = new VmTables(process, library, cache);
        if (cache.i4(tables.field("Threads::_number_of_threads")) == 0) {
            throw new MemoryObstacle.Found(MemoryObstacle.NOT_STARTED);
        }
        cache.forget();
        int jdk = tables.jdk(cache);
        if (!knows(jdk)) {
            throw new MemoryObstacle.Found(jdk < OLDEST_JDK ? MemoryObstacle.OLD_JDK : MemoryObstacle.NEW_JDK);
        }
        jvm.version = cache.text(cache.word(tables.field("Abstract_VM_Version::_s_vm_release")));
        jvm.limitBytes = cache.word(tables.flag("MaxHeapSize"));
        jvm.gc = Stream.of("G1", "Shenandoah", "Z", "Parallel", "Serial")
                .filter(name -> tables.isOn(cache, "Use" + name + "GC"))
                .findFirst()
                .map(Gc::named)
                .orElse(Gc.UNKNOWN);
        heap = cache.word(tables.field("Universe::_collectedHeap"));
        reader = switch (jvm.gc) {
            case G1 -> new G1Reader(process, tables, cache, heap, jvm);
            case SHENANDOAH -> new ShenandoahReader(tables, cache, heap, jvm);
            case Z -> new ZReader(tables, cache, heap, jvm.limitBytes);
            case PARALLEL, SERIAL -> new SpacesReader(tables, cache, heap, jvm.gc);
            case CMS, EPSILON, UNKNOWN -> throw new MemoryObstacle.Found(MemoryObstacle.UNKNOWN_JVM);
        };
    }

    /** {@code proc} is the JVM's folder in procfs. Fills in {@code jvm} with the facts that it reads. */
    public static JvmMemory open(Path proc, JvmFacts jvm) throws MemoryObstacle.Found {
        if (!Files.isDirectory(proc.resolveSibling("self"))) {
            throw new MemoryObstacle.Found(MemoryObstacle.NO_PROCFS);
        }
        try {
            var process = new ProcessMemory(proc);
            JvmMemory opened = null;
            try {
                opened = new JvmMemory(process, jvm);
                return opened;
            } finally {
                if (opened == null) {
                    process.close();
                }
            }
        } catch (AccessDeniedException e) {
            throw new MemoryObstacle.Found(MemoryObstacle.NOT_PERMITTED);
        } catch (IOException | TornReadException | UnknownJvmException e) {
            throw new MemoryObstacle.Found(MemoryObstacle.UNKNOWN_JVM);
        }
    }

    public static boolean knows(int jdk) {
        return jdk >= OLDEST_JDK && jdk <= NEWEST_JDK;
    }

    @Override
    public boolean isOn(String flag) {
        return isSet(flag, Memory::u1);
    }

    @Override
    public boolean isNonZero(String flag) {
        return isSet(flag, Memory::i4);
    }

    /** Empty if the read was torn. For one thread. */
    public Optional<HeapSample> sample() {
        try {
            return Optional.of(reader.read(fresh()));
        } catch (TornReadException | UnknownJvmException e) {
            return Optional.empty();
        }
    }

    /** Also empty if a GC pause overlapped the read, since the sample would mix two states of the heap. */
    public Optional<HeapSample> sampleBetweenPauses() {
        try {
            long before = collectorState();
            return sample().filter(sample -> before >= 0 && collectorState() == before);
        } catch (TornReadException | UnknownJvmException e) {
            return Optional.empty();
        }
    }

    @Override
    public void close() throws IOException {
        process.close();
    }

    /** Clears the page cache and returns it. Only for the sampling thread. */
    Memory fresh() {
        cache.forget();
        return cache;
    }

    /** False once the JVM has ended. Any thread may ask. */
    boolean isThere() {
        try {
            process.read(heap, ByteBuffer.allocate(1));
            return true;
        } catch (TornReadException ended) {
            return false;
        }
    }

    private boolean isSet(String flag, ToIntBiFunction<Memory, Long> value) {
        try {
            return tables.hasFlag(flag) && value.applyAsInt(fresh(), tables.flag(flag)) != 0;
        } catch (TornReadException ended) {
            return false;
        }
    }

    /** The number of collections, or -1 in a pause. */
    private long collectorState() {
        cache.forget();
        boolean active =
                cache.u1(heap + tables.field("CollectedHeap::_is_stw_gc_active", "CollectedHeap::_is_gc_active")) != 0;
        return active ? -1 : cache.u4(heap + tables.field("CollectedHeap::_total_collections"));
    }
}
