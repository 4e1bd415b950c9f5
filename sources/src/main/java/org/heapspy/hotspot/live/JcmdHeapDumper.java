package org.heapspy.hotspot.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.heapspy.source.HeapDumper;
import org.jspecify.annotations.Nullable;

/** Dumps a JVM's heap. The JVM writes the file itself. */
final class JcmdHeapDumper implements HeapDumper {
    private static final Duration PATIENCE = Duration.ofMinutes(30);

    private final Supplier<Optional<Watchdog>> watchdog;
    private volatile @Nullable Jcmd jcmd;

    JcmdHeapDumper(Supplier<Optional<Watchdog>> watchdog) {
        this.watchdog = watchdog;
    }

    /** With null, the JVM is frozen or gone, and cannot answer. */
    void use(@Nullable Jcmd attached) {
        jcmd = attached;
    }

    @Override
    public void dump(Path file) throws IOException {
        Jcmd attached = jcmd;
        Watchdog.requireNone(watchdog.get());
        // The JVM refuses to overwrite a file, so it writes a new one that is then renamed.
        Path partial = file.toAbsolutePath().resolveSibling("heapspy-" + UUID.randomUUID() + ".partial");
        if (attached == null) {
            throw new IOException("the JVM is frozen or has been left. Resume it first");
        } else if (partial.toString().matches("(?s).*[\"%\\p{Cntrl}].*")) {
            throw new IOException(
                    "the JVM cannot be given a folder with quotes, a percent sign or control characters in its name");
        }
        try {
            String printed = attached.run(PATIENCE, List.of("GC.heap_dump \"" + partial + "\""));
            if (!printed.contains("Heap dump file created")) {
                throw new IOException(
                        "the JVM says '" + printed.strip().lines().reduce("", (earlier, last) -> last) + "'");
            } else if (!Files.exists(partial)) {
                throw new IOException("the JVM wrote " + partial + " where heapspy cannot see it, as in a container");
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
