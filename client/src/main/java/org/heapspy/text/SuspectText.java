package org.heapspy.text;

import java.util.List;
import java.util.stream.Collectors;
import org.heapspy.analysis.suspects.Suspect;
import org.heapspy.analysis.suspects.Suspects;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.Readings;

/** The words for a flight recording's leak suspects. */
public final class SuspectText {
    private static final int NAMED = 2;

    private SuspectText() {}

    public static String of(Suspect.Trend trend) {
        return switch (trend) {
            case GROWING -> "keeps growing";
            case PROBABLY_GROWING -> "probably keeps growing";
            case THROUGHOUT -> "allocated throughout";
            case EARLY -> "allocated early";
            case REPLACED -> "recent or replaced";
            case UNKNOWN -> "cannot tell";
        };
    }

    /** As in "byte[] allocated at Shop.add:14 and held by Shop.ORDERS (118 samples, an estimated 1 MB a second)". */
    public static String of(Suspect suspect) {
        String line = suspect.line().isEmpty() ? "" : " allocated at " + suspect.line();
        String holder = suspect.holder().isEmpty() ? "" : " held by " + suspect.holder();
        return Printable.line(ObjectText.simpleName(suspect.mainClass()) + line
                + (line.isEmpty() || holder.isEmpty() ? "" : " and") + holder + " ("
                + Counts.text(suspect.samples(), "sample")
                + (suspect.bytesPerSecond() == Readings.UNKNOWN
                        ? ""
                        : ", an estimated " + Bytes.text(suspect.bytesPerSecond()) + " a second")
                + ")");
    }

    /** How to record what the samples lack, or nothing if they lack nothing. */
    public static String howToGetMore(List<Suspects> processes) {
        boolean hasStacks = processes.stream().allMatch(Suspects::hasStacks);
        boolean hasPaths = processes.stream().allMatch(Suspects::hasPaths);
        return ((hasStacks ? "" : "For allocation stack traces, record with settings=profile.")
                        + (hasPaths
                                ? ""
                                : " For the fields that hold the objects, record or dump with path-to-gc-roots=true, which pauses the JVM while it searches."))
                .strip();
    }

    /** A sentence to add, or nothing. */
    static String evidence(Suspects suspects) {
        if (!suspects.likely().isEmpty()) {
            return " The JVM's samples of old objects point to " + named(suspects.likely(), ", and to ");
        }
        return suspects.early().isEmpty()
                ? ""
                : " The only long-lived samples were allocated early, perhaps during start-up: "
                        + named(suspects.early(), ", and ");
    }

    private static String named(List<Suspect> suspects, String between) {
        return suspects.stream().limit(NAMED).map(SuspectText::of).collect(Collectors.joining(between, "", "."));
    }

    static String advice(Suspects suspects) {
        return ((suspects.likely().isEmpty()
                                ? "The JVM's samples of old objects do not point to any code, so take a heap dump. "
                                : "Find why the program never releases those objects. ")
                        + howToGetMore(List.of(suspects)))
                .strip();
    }
}
