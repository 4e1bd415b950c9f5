package org.heapspy.hotspot.live;

import java.io.IOException;
import org.heapspy.hotspot.Jvm;
import org.heapspy.source.SourceException;
import org.jspecify.annotations.Nullable;

/** How we come by a JVM. */
interface Arrival {
    String NO_PIPES = "Holding a JVM needs named pipes, which Windows lacks.";
    String ASYNCHRONOUS =
            "This JVM logs with -Xlog:async, so it cannot be held. Start it without that to pause and step it.";

    /** Finds out what it can with no harm done. Null if the JVM is yet to be launched. */
    @Nullable
    Target find() throws SourceException;

    /** Makes the JVM log to us, and fills in what is known of it. */
    Target connect(Workplace workplace, Tail tail, Gatekeeper gates, Jvm jvm, Wishes wishes)
            throws IOException, SourceException;

    String title();

    static void noteObstacle(String options, Wishes wishes) {
        if (!Workplace.HAS_PIPES || options.contains("-Xlog:async")) {
            wishes.obstruct(Workplace.HAS_PIPES ? ASYNCHRONOUS : NO_PIPES);
        }
    }
}
