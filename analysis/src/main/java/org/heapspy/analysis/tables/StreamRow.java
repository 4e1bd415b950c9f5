package org.heapspy.analysis.tables;

import java.util.ArrayList;
import java.util.List;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.table.Column;
import org.heapspy.table.FrameColumns;
import org.heapspy.table.Table;

/** One stream of one frame, with the columns that the tables of tiles and of summaries start with. */
public record StreamRow(FrameColumns.Row moment, Space space, StreamLayout layout, StreamData data) {
    static final Table<StreamRow> COLUMNS = FrameColumns.MOMENT
            .from(StreamRow::moment)
            .plus(List.of(
                    Column.text("space", "Space", row -> row.space.layout().name()),
                    Column.text("stream", "Stream", row -> row.layout.name())));

    static List<StreamRow> all(Run run, Frame frame) {
        var moment = FrameColumns.Row.of(run, frame);
        List<StreamRow> streams = new ArrayList<>();
        for (Space space : frame.spaces()) {
            for (int position = 0; position < space.streams().size(); position++) {
                streams.add(new StreamRow(
                        moment,
                        space,
                        space.layout().streams().get(position),
                        space.streams().get(position)));
            }
        }
        return streams;
    }
}
