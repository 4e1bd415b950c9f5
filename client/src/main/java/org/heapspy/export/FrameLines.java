package org.heapspy.export;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.Space;
import org.heapspy.model.StreamLayout;
import org.heapspy.table.FrameColumns;
import org.jspecify.annotations.Nullable;

/** A JSON line for each frame, with all that it holds. */
final class FrameLines implements TableExport {
    private final JsonGenerator out;
    private final JsonLines<FrameColumns.Row> safepoints;
    private final Run run;
    private boolean first = true;

    FrameLines(Writer writer, Run run) throws IOException {
        out = Json.lines(writer);
        safepoints = new JsonLines<>(out, FrameColumns.TABLE);
        this.run = run;
    }

    @Override
    public void frame(Frame frame) throws IOException {
        out.writeStartObject();
        safepoints.writeFields(FrameColumns.Row.of(run, frame));
        // The event names label the counts, and are written only on the first line.
        writeIfKnown("events", first ? run.events() : null);
        first = false;
        out.writeObjectField("counts", frame.counts());
        out.writeArrayFieldStart("spaces");
        for (Space space : frame.spaces()) {
            write(space);
        }
        out.writeEndArray();
        out.writeEndObject();
        out.writeRaw('\n');
        out.flush();
    }

    @Override
    public boolean finish() {
        return !first;
    }

    private void write(Space space) throws IOException {
        out.writeStartObject();
        out.writeNumberField("id", space.id());
        out.writeStringField("name", space.layout().name());
        out.writeNumberField("tiles", space.tiles());
        writeIfKnown("info", space.info());
        out.writeArrayFieldStart("control");
        for (byte control : space.control()) {
            out.writeNumber(control);
        }
        out.writeEndArray();
        out.writeArrayFieldStart("streams");
        for (int position = 0; position < space.streams().size(); position++) {
            StreamLayout stream = space.layout().streams().get(position);
            out.writeStartObject();
            out.writeStringField("name", stream.name());
            writeIfKnown("enumNames", stream.isEnum() ? stream.enumNames() : null);
            writeIfKnown("values", space.streams().get(position).values());
            writeIfKnown("summary", space.streams().get(position).summary());
            out.writeEndObject();
        }
        out.writeEndArray();
        out.writeEndObject();
    }

    private void writeIfKnown(String field, @Nullable Object value) throws IOException {
        if (value != null) {
            out.writeObjectField(field, value);
        }
    }
}
