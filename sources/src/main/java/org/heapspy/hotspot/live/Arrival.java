package org.heapspy.hotspot.live;

import java.io.IOException;
import org.heapspy.hotspot.Jvm;
import org.heapspy.source.SourceException;
import org.jspecify.annotations.Nullable;

/** How we come by a JVM. */
interface Arrival {

    /** Finds out what it can with no harm done. Null if the JVM is yet to be launched. */
    @Nullable
    Target find() throws SourceException;

    /** Makes the JVM log to us, and fills in what is known of it. */
    Target connect(Workplace workplace, Tail tail, Gatekeeper gates, Jvm jvm, Wishes wishes)
            throws IOException, SourceException;

    String title();
}
