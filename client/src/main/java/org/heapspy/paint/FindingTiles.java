package org.heapspy.paint;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.conditions.Condition;
import org.heapspy.analysis.conditions.Vocabulary;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.model.Run;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamLayout;
import org.heapspy.run.HolderStreams;
import org.jspecify.annotations.Nullable;

/** The tiles that a finding is about. */
public final class FindingTiles {
    private FindingTiles() {}

    /** Null if the finding is about no kind of tile, or the heap has no such kind. */
    public static @Nullable Highlight of(Finding finding, Run run, List<SpaceLayout> spaces) {
        if (!finding.holders().isEmpty()) {
            return space -> HolderStreams.tilesHeldBy(finding.holders().get(0), space);
        }
        Set<Meaning> wanted = switch (finding.rule()) {
            case OUT_OF_MEMORY, LEAK, HEAP_TOO_SMALL, PREMATURE_PROMOTION -> Set.of(Meaning.OLD, Meaning.HUMONGOUS);
            case HUMONGOUS -> Set.of(Meaning.HUMONGOUS);
            case FRAGMENTATION -> Set.of(Meaning.FREE);
            case EVACUATION_FAILURE -> Set.of(Meaning.YOUNG, Meaning.SURVIVOR, Meaning.COLLECTION_SET);
            default -> Set.of();
        };
        String text = spaces.stream()
                .flatMap(space -> termsFor(space, wanted))
                .distinct()
                .collect(Collectors.joining(" or "));
        try {
            return text.isEmpty() ? null : new Condition(text, new Vocabulary(run, spaces))::tilesIn;
        } catch (IllegalArgumentException e) {
            // A server's names may be too many, or impossible to quote. The time range is still highlighted.
            return null;
        }
    }

    private static Stream<String> termsFor(SpaceLayout space, Set<Meaning> wanted) {
        if (wanted.contains(Meaning.ofSpace(space.name()))) {
            return Stream.of("space = " + Vocabulary.written(space.name()));
        }
        return space.streams().stream()
                .filter(StreamLayout::isEnum)
                .flatMap(stream -> stream.enumNames().stream()
                        .filter(kind -> Meaning.ofKind(space, kind)
                                .filter(wanted::contains)
                                .isPresent())
                        .map(kind -> Vocabulary.written(stream.name()) + " = " + Vocabulary.written(kind)));
    }
}
