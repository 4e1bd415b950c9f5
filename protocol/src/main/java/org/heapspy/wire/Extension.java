package org.heapspy.wire;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;

/**
 * A server's offer of heapspy's protocol extension. The offer is the last line of the VM's description, because the
 * original visualiser accepts any text there, but exits on an unexpected byte anywhere else.
 */
public final class Extension {
    private static final String MARK = "[heapspy] extension";
    private static final String OBJECTS = "objects";
    private static final String NO_COLOURS = "no-colours";
    private static final Pattern OFFER = Pattern.compile("(?:\\A|\n)" + Pattern.quote(MARK) + "([ \\w-]*+)\n\\z");

    private Extension() {}

    /** The run with the offer added to its text, as a server sends it. */
    public static Run offeredIn(Run run) {
        return withInfo(
                run,
                (run.generalInfo().isEmpty() ? "" : run.generalInfo() + "\n")
                        + MARK
                        + (run.traits().has(RunTraits.Feature.LISTS_OBJECTS) ? " " + OBJECTS : "")
                        + (run.traits().origin() == RunTraits.Origin.GCSPY ? "" : " " + NO_COLOURS)
                        + "\n",
                run.traits());
    }

    public static boolean isOfferedIn(Run described) {
        return OFFER.matcher(described.generalInfo()).find();
    }

    /** Removes the offer from the run's description, and records it in the run's traits. */
    public static Run takenFrom(Run described) {
        Matcher offer = OFFER.matcher(described.generalInfo());
        if (!offer.find()) {
            return described;
        }
        List<String> words = List.of(offer.group(1).split(" "));
        return withInfo(
                described,
                described.generalInfo().substring(0, offer.start()),
                RunTraits.of(words.contains(NO_COLOURS) ? RunTraits.Origin.OTHER : RunTraits.Origin.GCSPY)
                        .with(RunTraits.Feature.LISTS_OBJECTS, words.contains(OBJECTS)));
    }

    private static Run withInfo(Run run, String info, RunTraits traits) {
        return new Run(run.format(), run.name(), info, run.events(), run.spaces(), run.facts(), traits);
    }
}
