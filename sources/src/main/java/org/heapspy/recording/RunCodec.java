package org.heapspy.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.heapspy.model.Limits;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.Vm;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.source.Warning;
import org.heapspy.wire.GarbledException;

/** The stored form of what a source says apart from its frames. */
final class RunCodec {
    /**
     * A bit for each feature that a reader must support. Bit 0 is shared planes and tile lists stored as differences.
     */
    private static final long REQUIRED_FEATURES = 1;

    private RunCodec() {}

    static ByteBuffer[] record(Run run) {
        var out = new FieldWriter();
        out.text(run.format()).text(run.name()).text(run.generalInfo()).list(run.events(), out::text);
        out.number(run.facts().size());
        run.facts().forEach((label, value) -> out.text(label).text(value));
        out.list(run.spaces(), out::layout);
        write(run.traits(), out.number(REQUIRED_FEATURES));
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

        List<SpaceLayout> spaces = new ArrayList<>();
        for (int left = in.count(Limits.SPACES, "spaces"); left > 0; left--) {
            spaces.add(in.layout());
        }
        RunTraits traits =
                in.hasMore() ? readTraits(in) : Version1.takeTraits(facts.getOrDefault("Recorded from", format), facts);
        return new Run("heapspy", name, generalInfo, events, spaces, facts, traits);
    }

    static FieldWriter write(Warning warning, FieldWriter out) {
        return out.flag(warning.dataLost())
                .text(warning.kind().name())
                .list(warning.names(), out::text)
                .list(warning.counts(), out::number);
    }

    /** Version 1 stores a warning's text instead of its kind, and a later release may add kinds. */
    static Warning readWarning(FieldReader in, int version) throws GarbledException {
        Warning.Kind otherwise = in.flag() ? Warning.Kind.RECORDED_LOSS : Warning.Kind.RECORDED_NOTE;
        if (version == 1) {
            return Warning.of(otherwise, in.text());
        }

        String kindName = in.text();
        List<String> names = in.list(in::text);
        List<Long> counts = in.list(in::number);
        return Stream.of(Warning.Kind.values())
                .filter(kind -> kind.name().equals(kindName))
                .findFirst()
                .map(kind -> new Warning(kind, names, counts))
                .orElse(Warning.of(otherwise));
    }

    /** Stores "running" as "left running", since the program may have ended by the time the recording is read. */
    static Report asRecorded(Report report) {
        return report instanceof Report.Status status && status.state() == Report.ProgramState.RUNNING
                ? new Report.Status(Report.ProgramState.LEFT_RUNNING)
                : report;
    }

    private static void write(RunTraits traits, FieldWriter out) {
        RunTraits.OpeningView view = traits.openingView();
        out.choice(traits.origin()).choice(traits.tiles()).flag(view != null);
        if (view != null) {
            out.text(view.stream()).text(view.fill());
        }
        out.text(traits.flagsForMore()).choice(traits.templates()).number(traits.startEpochMillis());
        ProcessCodec.write(traits.vm(), out);
        out.flags(traits.features());
    }

    private static RunTraits readTraits(FieldReader in) throws IOException {
        if ((in.number() & ~REQUIRED_FEATURES) != 0) {
            throw new UnsupportedInputException(
                    "is a recording with features that this heapspy lacks. Open it with a newer one.");
        }
        return new RunTraits(
                in.choice(RunTraits.Origin.class),
                in.choice(RunTraits.TileMeaning.class),
                in.flag() ? new RunTraits.OpeningView(in.text(), in.text()) : null,
                in.text(),
                in.choice(RunTraits.Templates.class),
                in.number(),
                in.hasMore() ? ProcessCodec.readVm(in) : Vm.UNKNOWN,
                in.hasMore() ? in.flags(RunTraits.Feature.class) : Set.of());
    }
}
