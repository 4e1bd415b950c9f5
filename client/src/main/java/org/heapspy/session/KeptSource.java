package org.heapspy.session;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.export.TableName;
import org.heapspy.model.Frame;
import org.heapspy.query.QuerySource;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.Sink;
import org.heapspy.timeline.LogEntries;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;

/** A session's run as a query reads it. It equals an earlier one for as long as the run has not changed. */
public record KeptSource(String name, AnalysedRun run, RunIndex index, Optional<Frame> objects) implements QuerySource {
    /** With the objects at the cursor. */
    public static KeptSource of(String name, RunData runData, TimelineCursor cursor, ObjectSelection selection) {
        return new KeptSource(
                name,
                runData.analysed(),
                runData.index(),
                cursor.frame()
                        .filter(frame -> selection
                                .analysis()
                                .filter(HeapAnalysis::hasRoots)
                                .isPresent()));
    }

    @Override
    public Read read(Set<TableName> tables, boolean needsObjects, Sink sink) throws IOException {
        sink.begin(run.run());
        if (tables.stream().anyMatch(TableName::isOfFrames)) {
            Timeline.Reader reader = run.timeline().reader();
            Span span = run.timeline().span();
            for (int position = span.from(); position < span.to(); position++) {
                sink.frame(run.withDerivedStreams(reader.read(position)));
            }
        }
        new CollectionCopier().copyAll(index, sink::report);
        LogEntries log = run.reports().log();
        IntStream.range(0, tables.contains(TableName.LOG) ? log.size() : 0)
                .mapToObj(log::get)
                .forEach(sink::report);
        run.reports().tables().forEach(sink::report);
        return new Read(run, objects);
    }
}
