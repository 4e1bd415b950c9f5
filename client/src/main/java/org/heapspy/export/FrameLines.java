package org.heapspy.export;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Space;
import org.heapspy.model.StreamLayout;
import org.heapspy.text.NumberText;
import org.jspecify.annotations.Nullable;

/** A JSON line for each frame, with all that it holds. */
final class FrameLines implements FrameExport {
    private final JsonGenerator out;
    private final Run run;
    private boolean first = true;

    FrameLines(Writer writer, Run run) throws IOException {
        out = Json.lines(writer);
        this.run = run;
    }

    @Override
    public void write(Frame frame) throws IOException {
        Safepoint safepoint = frame.safepoint();
        out.writeStartObject();
        out.writeNumberField("index", safepoint.index());
        out.writeStringField("event", run.nameOf(frame));
        out.writeNumberField("timeMs", NumberText.millis(safepoint.timeMicros()));
        out.writeNumberField("elapsedMs", NumberText.millis(safepoint.elapsedMicros()));
        out.writeNumberField("compensationMs", NumberText.millis(safepoint.compensationMicros()));
        write(frame.readings());
        // They name the counts, and once is enough.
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

    private void write(Readings known) throws IOException {
        writeIfKnown("gcId", known.gcId() == Readings.UNKNOWN ? null : known.gcId());
        writeIfKnown(
                "phase",
                known.phase() == Readings.Phase.NONE
                        ? null
                        : known.phase().name().toLowerCase(Locale.ROOT));
        writeIfKnown("cause", known.cause().isEmpty() ? null : known.cause());
        writeIfKnown(
                "pauseMs", known.pauseMicros() == Readings.UNKNOWN ? null : NumberText.millis(known.pauseMicros()));
        writeBytes("usedBytes", known.usedBytes());
        writeBytes("capacityBytes", known.capacityBytes());
        writeBytes("limitBytes", known.limitBytes());
        writeBytes("allocatedBytes", known.allocatedBytes());
    }

    private void writeBytes(String field, long bytes) throws IOException {
        writeIfKnown(field, bytes == Readings.UNKNOWN ? null : bytes);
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
