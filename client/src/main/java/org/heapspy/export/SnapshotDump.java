package org.heapspy.export;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.DoubleConsumer;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.hprof.HprofWriter;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Omission;
import org.heapspy.source.HeapCopier;
import org.heapspy.storage.OutputFile;

/** Saves a snapshot of a running JVM as a dump. The file is written all or nothing, and only its owner can read it. */
public final class SnapshotDump {
    private SnapshotDump() {}

    /** Gives the number of objects. {@code progress} may stop it by throwing. */
    public static long write(HeapCopier.Snapshot snapshot, Path file, boolean withValues, DoubleConsumer progress)
            throws IOException {
        JavaHeap heap = JavaHeap.of(snapshot.heap()).orElseThrow();
        if (heap.omissions().contains(Omission.UNREAD_OBJECTS)) {
            throw new IOException(
                    "part of the heap could not be read as objects, and a dump could not say so. Try again");
        }
        ShortestPaths paths;
        try {
            paths = new ShortestPaths(heap.graph(), share -> progress.accept(share / 2));
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        var reachability = new HprofWriter.Reachability() {
            @Override
            public boolean isReachable(int object) {
                return paths.hasPath(object);
            }

            @Override
            public boolean hasParent(int object) {
                return paths.parent(object) >= 0;
            }
        };
        try (OutputFile out = OutputFile.openPrivate(file)) {
            long objects = new HprofWriter(heap, reachability, withValues, snapshot.taken(), out.channel())
                    .write(share -> progress.accept((1 + share) / 2));
            out.commit();
            return objects;
        }
    }
}
