package org.heapspy.analysis.conditions;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Place;
import org.heapspy.analysis.objects.ClassName;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Run;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.jspecify.annotations.Nullable;

/**
 * A parsed condition on a safepoint or on its tiles. It is false where a figure that it needs is unknown. It is
 * thread-safe.
 */
public final class Condition {
    private final String text;
    private final Expression expression;
    private final List<Transition> transitions;
    private final Map<String, Expression> names;
    private final boolean readsTiles;
    private final boolean readsSafepoint;

    /** The value of {@code instances("…")} or {@code retained("…")}. */
    public record Measurement(String written, long value, boolean isBytes) {}

    /** Throws {@link IllegalArgumentException}, with a message for the user. */
    public Condition(String text, Vocabulary vocabulary) {
        this.text = text.strip();
        var parser = new ConditionParser(this.text, vocabulary);
        expression = parser.parse();
        transitions = List.copyOf(parser.transitions);
        names = parser.names;
        readsTiles = parser.readsTiles;
        readsSafepoint = parser.readsSafepoint;
    }

    private Condition(String text, Expression ofSafepoint, Transition... transitions) {
        this.text = text;
        this.transitions = List.of(transitions);
        expression = ofSafepoint;
        names = Map.of();
        readsTiles = false;
        readsSafepoint = true;
    }

    /** Matches the event by number, since a server's event names may be duplicated or impossible to quote. */
    public static Condition atEvent(Run run, int event) {
        return new Condition(
                "event = " + Vocabulary.written(run.events().get(event)),
                ConditionParser.combined(
                        new Expression.Read(Variable.EVENT), Operator.EQUAL, new Expression.Literal(event)));
    }

    /** Holds when any value or control bit of any of the tiles changes. */
    public static Condition tilesChange(SpaceLayout space, BitSet tiles) {
        List<String> ranges = new ArrayList<>();
        for (int from = tiles.nextSetBit(0); from >= 0; from = tiles.nextSetBit(tiles.nextClearBit(from))) {
            int last = tiles.nextClearBit(from) - 1;
            ranges.add(from == last ? "tile = " + from : "tile >= " + from + " and tile <= " + last);
        }
        String which = ranges.size() == 1 ? ranges.get(0) : "(" + String.join(" or ", ranges) + ")";
        return new Condition(
                "changes(space = " + Vocabulary.written(space.name()) + " and " + which + ")",
                new Expression.Happened(0),
                new Transition.OfTiles(new Expression.Marked(space.id(), tiles)));
    }

    public static Condition changeOf(Watch watch) {
        return new Condition(
                "changes(" + watch.written() + ")", new Expression.Happened(0), new Transition.OfWatch(watch));
    }

    /** Holds when the figure at {@code item} in a stream's summary crosses the threshold, in either direction. */
    public static Condition summaryCrosses(SpaceLayout space, int stream, int item, long threshold) {
        return new Condition(
                "summary(" + Vocabulary.written(space.name()) + ", "
                        + Vocabulary.written(space.streams().get(stream).name()) + (item == 0 ? "" : ", " + (item + 1))
                        + ") crosses " + threshold,
                new Expression.Happened(0),
                ConditionParser.crossing(
                        new Expression.Summary(space.id(), stream, item), new Expression.Literal((double) threshold)));
    }

    /**
     * Whether a condition needs a snapshot's objects. This decides how a JVM is opened, so it cannot wait for parsing.
     */
    public static boolean needsObjects(String text) {
        List<String> tokens = List.copyOf(ConditionParser.tokensOf(text));
        return IntStream.range(1, tokens.size())
                .anyMatch(at -> tokens.get(at).equals("(")
                        && ConditionParser.heapFunction(tokens.get(at - 1)).isPresent());
    }

    /** Throws {@link IllegalArgumentException} if it names a class or a field that this heap has never loaded. */
    public void requireNamesIn(JavaHeap heap) {
        for (Expression name : names.values()) {
            if (name instanceof Expression.OfHeap read
                    && Double.isNaN(read.figures().of(read.figure(), heap))) {
                throw new IllegalArgumentException(read.figure().written() + ": the heap has never loaded such a "
                        + (read.figure().kind() == HeapFigure.Kind.INSTANCES ? "class." : "class or field.")
                        + Vocabulary.suggestion(
                                read.figure().name(),
                                namesIn(heap, read.figure().name())));
            }
        }
    }

    /** The classes, and the fields of the class that a mistyped name starts with. */
    private static List<String> namesIn(JavaHeap heap, String typed) {
        var owner = ClassName.ofField(typed);
        return Stream.concat(
                        heap.classes().stream()
                                .filter(type -> owner.matches(type.name()))
                                .flatMap(type -> Stream.concat(type.fields().stream(), heap.statics(type).stream()))
                                .map(field -> owner.typed() + "." + field.name()),
                        heap.classes().stream().flatMap(type -> Stream.of(type.name(), Place.simpleName(type.name()))))
                .toList();
    }

    /** The values of its {@code instances} and {@code retained} at a frame, where they are known. */
    public List<Measurement> measurementsIn(@Nullable Frame frame) {
        var scope = new Expression.Scope(frame, null, null, null);
        List<Measurement> found = new ArrayList<>();
        names.forEach((written, name) -> {
            if (name instanceof Expression.OfHeap read && !Double.isNaN(read.valueIn(scope))) {
                found.add(new Measurement(
                        written, (long) read.valueIn(scope), read.figure().quantity() == Quantity.BYTES));
            }
        });
        return found;
    }

    public String text() {
        return text;
    }

    public boolean readsTiles() {
        return readsTiles;
    }

    /** Whether the condition has a {@link Watch}. */
    public boolean readsObjects() {
        return transitions.stream().anyMatch(Transition.OfWatch.class::isInstance);
    }

    public boolean readsSafepoint() {
        return readsSafepoint;
    }

    /** The names of the figures and streams that it reads, as they are written. */
    public Set<String> names() {
        return Collections.unmodifiableSet(names.keySet());
    }

    /** Whether a safepoint, or the collection that ends at it, has a value for one of its {@link #names}. */
    public boolean isGiven(String name, @Nullable Frame frame, @Nullable GcCollection ended) {
        Expression figure = requireNonNull(names.get(name));
        var scope = new Expression.Scope(frame, ended, null, null);
        return Stream.concat(Stream.of(scope), scope.spaces().stream().map(scope::in))
                .anyMatch(each -> !Double.isNaN(figure.valueIn(each)));
    }

    /** The number of its {@code changes} and {@code crosses} terms. */
    int transitions() {
        return transitions.size();
    }

    /** The value that a transition compares at a safepoint, or {@link ConditionChecker#UNKNOWN}. */
    public long reading(int transition, @Nullable Frame frame, @Nullable GcCollection ended) {
        return transitions.get(transition).reading(new Expression.Scope(frame, ended, null, null));
    }

    /** A condition that reads tiles holds if any used tile meets it. */
    boolean holds(Expression.Scope scope) {
        if (readsTiles && scope.frame() != null) {
            return scope.spaces().stream()
                    .anyMatch(space ->
                            expression.tilesIn(scope.in(space), space).stream().anyMatch(space::isUsed));
        }
        return expression.valueIn(scope) == 1;
    }

    /** The used tiles that meet the condition, which must read only tiles. */
    public BitSet tilesIn(Space space) {
        BitSet found = expression.tilesIn(new Expression.Scope(null, null, space, null), space);
        for (int tile = found.nextSetBit(0); tile >= 0; tile = found.nextSetBit(tile + 1)) {
            found.set(tile, space.isUsed(tile));
        }
        return found;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Condition condition
                && expression.equals(condition.expression)
                && transitions.equals(condition.transitions);
    }

    @Override
    public int hashCode() {
        return expression.hashCode();
    }
}
