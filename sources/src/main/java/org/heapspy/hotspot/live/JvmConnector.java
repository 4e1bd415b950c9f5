package org.heapspy.hotspot.live;

import java.io.IOException;
import org.heapspy.source.SourceException;
import org.jspecify.annotations.Nullable;

/** Attaches to a running JVM, or starts one. */
interface JvmConnector {
    record Connected(JvmProcess process, LiveLog.Start logStart) {}

    /** Finds and checks the process without affecting it. Null if the JVM has not been launched yet. */
    @Nullable
    JvmProcess find() throws SourceException;

    /** Makes the JVM log to us, and fills in what is known of it. */
    Connected connect(LogOutputs logOutputs, GateController gates, JvmSetup setup) throws IOException, SourceException;

    String title();
}
