package org.heapspy.analysis.conditions;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.Run;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamLayout;
import org.heapspy.table.Type;

/** The names that a condition on one run may use. */
public final class Vocabulary {
    static final String TILE = "tile";
    static final String SPACE = "space";

    static final String CHANGES = "changes";
    static final String CROSSES = "crosses";
    static final String SUMMARY = "summary";

    private static final int MOST_LISTED = 12;

    final Run run;
    final HeapFigures heapFigures;
    private final List<SpaceLayout> spaces;

    /** {@code later} are the spaces of a frame, which may have more streams than the run began with. */
    public Vocabulary(Run run, List<SpaceLayout> later) {
        this(run, later, HeapAnalysis::new);
    }

    /** {@code analyses} gives the one analysis of a snapshot, for {@code instances} and {@code retained}. */
    public Vocabulary(Run run, List<SpaceLayout> later, Function<HeapSnapshot, HeapAnalysis> analyses) {
        this.run = run;
        heapFigures = new HeapFigures(analyses);
        spaces = Stream.concat(run.spaces().stream(), later.stream()).toList();
    }

    /** The known words that begin with {@code start}, quoted where necessary. */
    public List<String> completions(String start) {
        return Stream.of(
                        names().stream(),
                        streams().flatMap(stream -> stream.enumNames().stream()),
                        Stream.of(Variable.values()).flatMap(variable -> variable.words(run).stream()),
                        spaceNames().stream(),
                        Stream.of("and", "or", "not", CHANGES, CROSSES, SUMMARY),
                        Stream.of(HeapFigure.Kind.values()).map(Type::wordFor))
                .flatMap(words -> words)
                .filter(word -> word.regionMatches(true, 0, start, 0, start.length()))
                .map(Vocabulary::written)
                .distinct()
                .toList();
    }

    public static String written(String name) {
        return name.matches("\\p{L}[\\p{L}\\p{N}_.]*") ? name : "\"" + name + "\"";
    }

    List<String> names() {
        return Stream.of(
                        streams().map(StreamLayout::name),
                        Stream.of(Variable.values()).map(variable -> variable.written),
                        Stream.of(TILE, SPACE))
                .flatMap(names -> names)
                .distinct()
                .toList();
    }

    List<String> spaceNames() {
        return spaces.stream().map(SpaceLayout::name).distinct().toList();
    }

    /** The latest layout of the named space. */
    SpaceLayout space(String word) {
        String name = resolve(word, spaceNames());
        return spaces.stream()
                .filter(space -> space.name().equals(name))
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    boolean isStream(String name) {
        return streams().anyMatch(stream -> stream.name().equals(name));
    }

    List<String> kindsOf(String stream) {
        return streams()
                .filter(each -> each.name().equals(stream) && each.isEnum())
                .flatMap(each -> each.enumNames().stream())
                .distinct()
                .toList();
    }

    /** The known name that matches a word, ignoring case. If none does, the exception suggests the nearest. */
    static String resolve(String word, List<String> known) {
        return known.stream()
                .filter(word::equalsIgnoreCase)
                .min(Comparator.comparing(name -> !name.equals(word)))
                .orElseThrow(
                        () -> new IllegalArgumentException("Unknown name '" + word + "'." + suggestion(word, known)));
    }

    /** Suggests a name that ends in the word or is spelt like it. Otherwise it lists all the names, if they are few. */
    public static String suggestion(String word, List<String> known) {
        ToIntFunction<String> distance = name -> Math.min(
                distance(word.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT)),
                distance(
                        word.toLowerCase(Locale.ROOT),
                        name.toLowerCase(Locale.ROOT).replaceFirst(".*[.$]", "")));
        return known.stream()
                .min(Comparator.comparingInt(distance))
                .map(name -> 2 * distance.applyAsInt(name) <= word.length() || known.size() > MOST_LISTED
                        ? " The nearest is " + written(name) + "."
                        : known.stream()
                                .filter(each -> !each.isEmpty())
                                .map(Vocabulary::written)
                                .collect(Collectors.joining(", ", " Choose from: ", ".")))
                .orElse("");
    }

    private Stream<StreamLayout> streams() {
        return spaces.stream().flatMap(space -> space.streams().stream());
    }

    /** The Levenshtein distance. */
    private static int distance(String one, String other) {
        int[] row = IntStream.rangeClosed(0, other.length()).toArray();
        for (int i = 0; i < one.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j < row.length; j++) {
                int changed = diagonal + (one.charAt(i) == other.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(changed, 1 + Math.min(row[j], row[j - 1]));
            }
        }
        return row[other.length()];
    }
}
