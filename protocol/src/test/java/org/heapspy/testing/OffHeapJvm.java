package org.heapspy.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A real JVM that runs one mode of {@code programs/OffHeap.java}. */
public final class OffHeapJvm extends ProgramJvm {
    public final String source;

    public OffHeapJvm(Path jdk, Path folder, String mode, String... options) throws IOException {
        super(
                jdk,
                folder,
                "ready",
                List.of("-Xmx128m", "-XX:MaxDirectMemorySize=1g"),
                options,
                compiled("OffHeap", 8, folder, mode));
        source = "pid:" + process.pid();
    }

    public Path proc() {
        return Path.of("/proc", Long.toString(process.pid()));
    }
}
