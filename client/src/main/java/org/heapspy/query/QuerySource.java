package org.heapspy.query;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.heapspy.export.TableName;
import org.heapspy.model.Frame;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.Sink;
import org.heapspy.source.SourceException;

/** A run that a query reads. */
public interface QuerySource {
    /** This source's value in the {@code source} column. */
    String name();

    /** A run that has been read. {@code objects} is the frame whose objects are meant, if there is one. */
    record Read(AnalysedRun run, Optional<Frame> objects) {}

    /** Reads the run, and sends the sink everything that these tables need. */
    Read read(Set<TableName> tables, boolean needsObjects, Sink sink) throws SourceException, IOException;
}
