package org.heapspy.recording;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.model.Accuracy;
import org.heapspy.model.Frame;
import org.heapspy.model.Narration;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Score;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.Vm;

/** Parses the data that a version 1 recording stores only as text. That text is frozen as the old release wrote it. */
final class Version1 {
    private static final String STATUS = "Status";
    private static final Pattern NARRATION = Pattern.compile("""
            (.{0,1000})
            Allocated: # bytes
            Collections: #
            Traced: # bytes
            Moved: # bytes
            Longest pause: # units of work
            Latest pause: # units of work
            Peak footprint: # bytes
            Time: # microseconds
            """.replace("#", "(\\d{1,18})"));

    private static final Map<String, Vm.Collector> COLLECTORS = Map.of(
            "G1",
            Vm.Collector.G1,
            "Parallel",
            Vm.Collector.PARALLEL,
            "Serial",
            Vm.Collector.SERIAL,
            "Shenandoah",
            Vm.Collector.SHENANDOAH,
            "ZGC",
            Vm.Collector.Z);

    private Version1() {}

    /** Converts to traits the facts that traits have since replaced. */
    static RunTraits takeTraits(String format, Map<String, String> facts) {
        RunTraits traits = RunTraits.of(
                switch (format) {
                    case "simulator" -> RunTraits.Origin.SIMULATOR;
                    case "jvm", "gc-log", "jfr" -> RunTraits.Origin.HOTSPOT;
                    case "openj9-trace", "openj9-verbosegc" -> RunTraits.Origin.OPENJ9;
                    case "tuningfork" -> RunTraits.Origin.JIKES_RVM;
                    case "netbeans-snapshot" -> RunTraits.Origin.SNAPSHOT;
                    default -> RunTraits.Origin.GCSPY;
                });
        String flags = requireNonNullElse(facts.remove("Flags for more"), "");
        if (facts.remove("Proportional fill") != null) {
            traits = traits.proportional(flags);
        }
        String[] view = requireNonNullElse(facts.remove("Opening view"), "").split(", filled by ", 2);
        if (view.length == 2) {
            traits = traits.openingWith(new RunTraits.OpeningView(view[0], view[1]));
        }
        if (facts.containsKey("Templates")) {
            traits = traits.withTemplates(
                    facts.get("Templates").equals("none found")
                            ? RunTraits.Templates.MISSING
                            : RunTraits.Templates.FOUND);
        }
        if (traits.origin() == RunTraits.Origin.HOTSPOT) {
            traits = traits.on(new Vm(
                    COLLECTORS.getOrDefault(facts.getOrDefault("Collector", ""), Vm.Collector.UNKNOWN),
                    Vm.jdkOf(facts.getOrDefault("JDK", "")),
                    0));
        }
        facts.replace(STATUS, "running", "running when heapspy left it");
        return traits;
    }

    static Frame upgraded(Frame frame) {
        List<Space> spaces = frame.spaces().stream()
                .map(space -> space.withAccuracy(accuracyOf(space)))
                .toList();
        Matcher told = NARRATION.matcher(
                spaces.isEmpty() ? "" : requireNonNullElse(spaces.get(0).info(), ""));
        IntToLongFunction figure = group -> Long.parseLong(told.group(group));
        Narration narration = told.matches()
                ? new Narration(
                        told.group(1),
                        new Score(
                                figure.applyAsLong(2),
                                figure.applyAsLong(3),
                                figure.applyAsLong(4),
                                figure.applyAsLong(5),
                                figure.applyAsLong(6),
                                figure.applyAsLong(7),
                                figure.applyAsLong(8)))
                : null;
        return new Frame(frame.safepoint(), frame.counts(), spaces, frame.readings(), narration);
    }

    private static Accuracy accuracyOf(Space space) {
        String info =
                space.layout().driverName().equals(SpaceLayout.OUR_DRIVER) ? requireNonNullElse(space.info(), "") : "";
        if (info.startsWith("Proportional fill")) {
            return info.contains("As last seen") ? Accuracy.PROPORTIONAL_AND_STALE : Accuracy.PROPORTIONAL;
        }
        return switch (info.substring(0, Math.max(0, info.indexOf(' ')))) {
            case "As" -> Accuracy.STALE;
            case "Followed" -> Accuracy.FOLLOWED;
            case "Sampled" -> Accuracy.SAMPLED;
            case "Types" -> Accuracy.TYPES_ONLY;
            default -> Accuracy.EXACT;
        };
    }
}
