package org.heapspy.text;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.jspecify.annotations.Nullable;

/** Words a run's traits as facts. The labels are part of what {@code info --json} prints. */
public final class RunFacts {
    public static final String FILL = "Proportional fill";
    private static final int GENERATIONAL_SPACES = 3;

    private RunFacts() {}

    /** The source's own facts, and the status of its program if it has one. */
    public static Map<String, String> of(Map<String, String> own, Report.@Nullable ProgramState state) {
        Map<String, String> facts = new LinkedHashMap<>(own);
        if (state != null) {
            facts.put(
                    "Status",
                    switch (state) {
                        case RUNNING -> "running";
                        case LEFT_RUNNING -> "running when heapspy left it";
                        case ENDED -> "ended";
                    });
        }
        return facts;
    }

    /** The facts about how to display the run. The window applies them instead of listing them. */
    public static Map<String, String> ofDisplay(Run run) {
        Map<String, String> facts = new LinkedHashMap<>();
        RunTraits traits = run.traits();
        if (traits.tiles() == RunTraits.TileMeaning.PROPORTIONAL) {
            facts.put(FILL, whyProportional(run));
        }
        if (!traits.flagsForMore().isEmpty()) {
            facts.put("Flags for more", traits.flagsForMore());
        }
        Optional.ofNullable(traits.openingView())
                .ifPresent(view -> facts.put("Opening view", view.stream() + ", filled by " + view.fill()));
        return facts;
    }

    public static String whyProportional(Run run) {
        return switch (run.traits().origin()) {
            case SNAPSHOT -> "each class gets tiles in proportion to its bytes, so the tiles do not show addresses";
            case OPENJ9 ->
                "OpenJ9 gives only totals, so the tiles show how much is used, and not where"
                        + (run.spaces().size() == GENERATIONAL_SPACES
                                ? "; the nursery's survivor part counts as used"
                                : "");
            case GCSPY, SIMULATOR, HOTSPOT, JIKES_RVM, OTHER ->
                "only totals are known, so the tiles show how much is used, and not where";
        };
    }
}
