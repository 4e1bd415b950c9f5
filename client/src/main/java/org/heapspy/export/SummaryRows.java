package org.heapspy.export;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamLayout;
import org.heapspy.text.NumberText;
import org.heapspy.text.TileText;

/** A row for each summary, or for each name that an enum's summary counts. */
record SummaryRows(RowWriter out, Run run) implements FrameExport {
    static final List<String> COLUMNS =
            List.of("index", "event", "timeMs", "space", "stream", "name", "value", "total");

    @Override
    public void write(Frame frame) throws IOException {
        for (Space space : frame.spaces()) {
            for (int position = 0; position < space.streams().size(); position++) {
                write(
                        frame,
                        space.layout(),
                        space.layout().streams().get(position),
                        requireNonNullElse(space.streams().get(position).summary(), new long[0]));
            }
        }
        out.flush();
    }

    private void write(Frame frame, SpaceLayout space, StreamLayout stream, long[] summary) throws IOException {
        Safepoint at = frame.safepoint();
        boolean perName = stream.countsNamesIn(summary);
        for (int item = 0; item < (perName ? summary.length : Math.min(1, summary.length)); item++) {
            out.row(Arrays.asList(
                    at.index(),
                    run.nameOf(frame),
                    NumberText.millis(at.timeMicros()),
                    space.name(),
                    stream.name(),
                    perName ? TileText.enumName(stream, item) : null,
                    summary[item],
                    stream.hasTotalIn(summary) ? summary[1] : null));
        }
    }
}
