package org.heapspy.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.heapspy.compose.Secrets;
import org.heapspy.model.Limits;
import org.heapspy.model.Run;
import org.heapspy.model.SpaceLayout;
import org.heapspy.source.Warning;
import org.heapspy.wire.GarbledException;

/** The stored form of what a source says apart from its frames. */
final class RunCodec {
    private RunCodec() {}

    static ByteBuffer[] record(Run run) {
        FieldWriter out = new FieldWriter()
                .text(run.format())
                .text(run.name())
                .text(Secrets.masked(run.generalInfo()))
                .number(run.events().size());
        run.events().forEach(out::text);
        out.number(run.facts().size());
        run.facts().forEach((label, value) -> out.text(label).text(Secrets.masked(value)));
        out.number(run.spaces().size());
        run.spaces().forEach(out::layout);
        return RecordHeader.pack(RecordHeader.Kind.RUN, new FieldWriter(), new FieldWriter().compressed(out));
    }

    static Run readRun(FieldReader back) throws IOException {
        FieldReader in = back.decompressed();
        String format = in.text();
        String name = in.text();
        String generalInfo = in.text();
        List<String> events = new ArrayList<>();
        for (int left = in.count(Limits.EVENTS, "events"); left > 0; left--) {
            events.add(in.text());
        }
        Map<String, String> facts = new LinkedHashMap<>();
        for (int left = in.items(); left > 0; left--) {
            facts.put(in.text(), in.text());
        }
        facts.putIfAbsent("Recorded from", format);
        facts.replace(Run.STATUS, "running", "running when this was recorded");
        List<SpaceLayout> spaces = new ArrayList<>();
        for (int left = in.count(Limits.SPACES, "spaces"); left > 0; left--) {
            spaces.add(in.layout());
        }
        return new Run("heapspy", name, generalInfo, events, spaces, facts);
    }

    static FieldWriter write(Warning warning, FieldWriter out) {
        return out.flag(warning.dataLost()).text(warning.text());
    }

    static Warning readWarning(FieldReader in) throws GarbledException {
        return new Warning(in.flag() ? Warning.Kind.RECORDED_LOSS : Warning.Kind.RECORDED_NOTE, in.text());
    }
}
