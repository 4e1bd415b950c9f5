package org.heapspy.export;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.text.NumberText;

/** A row for each value of each tile. */
record TileRows(RowWriter out, Run run) implements FrameExport {
    static final List<String> COLUMNS =
            List.of("index", "event", "timeMs", "space", "stream", "tile", "control", "value");

    @Override
    public void write(Frame frame) throws IOException {
        Safepoint at = frame.safepoint();
        BigDecimal time = NumberText.millis(at.timeMicros());
        for (Space space : frame.spaces()) {
            for (int position = 0; position < space.streams().size(); position++) {
                StreamData data = space.streams().get(position);
                String stream = space.layout().streams().get(position).name();
                for (int tile = 0; data.has(tile); tile++) {
                    out.row(Arrays.asList(
                            at.index(),
                            run.nameOf(frame),
                            time,
                            space.layout().name(),
                            stream,
                            tile,
                            space.controlOf(tile),
                            data.value(tile)));
                }
            }
        }
        out.flush();
    }
}
