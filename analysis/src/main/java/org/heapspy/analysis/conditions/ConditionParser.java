package org.heapspy.analysis.conditions;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.model.Counts;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamLayout;
import org.heapspy.table.Type;

/** Reads a condition by recursive descent. Each refusal is an {@link IllegalArgumentException} for the user. */
final class ConditionParser {
    static final int DEEPEST = 50;
    static final int LONGEST = 4000;

    private static final Pattern TOKEN = Pattern.compile(
            "\\G\\s*+(\"[^\"]*+\"|[\\d.]++(?:\\s*+(?:[kmgt]i?b|b|[mu]?s|min)\\b|[\\p{L}%]*+)|\\p{L}[\\p{L}\\p{N}_.]*+|[<>!=]=?|\\S)",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern NUMBER = Pattern.compile("(\\d+(?:\\.\\d+)?|\\.\\d+)\\s*(.*)");
    private static final Map<String, Double> UNITS = Map.ofEntries(
            Map.entry("", 1.0),
            Map.entry("%", 0.01),
            Map.entry("us", 1e-3),
            Map.entry("ms", 1.0),
            Map.entry("s", 1e3),
            Map.entry("min", 6e4),
            Map.entry("B", 1.0),
            Map.entry("KB", 0x1p10),
            Map.entry("MB", 0x1p20),
            Map.entry("GB", 0x1p30),
            Map.entry("TB", 0x1p40));
    private static final Set<Operator> COMPARISONS = EnumSet.range(Operator.EQUAL, Operator.AT_LEAST);

    private final Vocabulary vocabulary;
    private final Deque<String> tokens;
    final List<Transition> transitions = new ArrayList<>();
    /** The names it reads that a source may never supply, as they are written. */
    final Map<String, Expression> names = new LinkedHashMap<>();

    private int depth;
    boolean readsTiles;
    boolean readsSafepoint;

    /** {@code truth} tells a comparison from a number. */
    private record Typed(Expression expression, boolean truth, Quantity quantity) {
        Typed(Expression expression, boolean truth) {
            this(expression, truth, Quantity.ANY);
        }
    }

    ConditionParser(String text, Vocabulary vocabulary) {
        if (text.length() > LONGEST) {
            throw new IllegalArgumentException("A condition has at most " + Counts.text(LONGEST) + " characters.");
        }
        this.vocabulary = vocabulary;
        tokens = tokensOf(text);
    }

    static Deque<String> tokensOf(String text) {
        return TOKEN.matcher(text)
                .results()
                .map(found -> found.group(1).equals("==") ? "=" : found.group(1))
                .collect(Collectors.toCollection(ArrayDeque::new));
    }

    static Optional<HeapFigure.Kind> heapFunction(String token) {
        return Stream.of(HeapFigure.Kind.values())
                .filter(kind -> Type.wordFor(kind).equalsIgnoreCase(token))
                .findFirst();
    }

    Expression parse() {
        Typed whole = either();
        if (!tokens.isEmpty()) {
            throw new IllegalArgumentException(
                    "Unexpected '" + tokens.peek() + "'. Join comparisons with 'and' or 'or'.");
        }
        return require(whole, true);
    }

    private Typed either() {
        return chain(EnumSet.of(Operator.OR), () -> chain(EnumSet.of(Operator.AND), this::negation, true), true);
    }

    private Typed negation() {
        return take("not") ? new Typed(not(require(nested(this::negation), true)), true) : comparison();
    }

    private Typed comparison() {
        Optional<Typed> ofWord = comparisonWithWord();
        if (ofWord.isPresent()) {
            return ofWord.get();
        }
        boolean readTilesBefore = readsTiles;
        int transitionsBefore = transitions.size();
        readsTiles = false;
        Typed left = sum();
        if (take(Vocabulary.CROSSES)) {
            Typed threshold = sum();
            left.quantity().requireComparable(threshold.quantity());
            Transition crossing = crossing(require(left, false), require(threshold, false));
            if (readsTiles) {
                throw new IllegalArgumentException(
                        "Only a figure of the whole safepoint crosses a value, as in heap.used crosses 1GB. For tiles, write changes(Used > 0).");
            }
            return happened(crossing, transitionsBefore, readTilesBefore);
        }
        readsTiles |= readTilesBefore;
        return operator(COMPARISONS)
                .map(operator -> {
                    Typed right = sum();
                    left.quantity().requireComparable(right.quantity());
                    return new Typed(combined(require(left, false), operator, require(right, false)), true);
                })
                .orElse(left);
    }

    static Transition crossing(Expression figure, Expression threshold) {
        return new Transition.OfFigure(combined(figure, Operator.AT_LEAST, threshold));
    }

    private Typed change() {
        boolean readTilesBefore = readsTiles;
        int transitionsBefore = transitions.size();
        Optional<Watch> watch = watch();
        if (watch.isPresent()) {
            return happened(new Transition.OfWatch(watch.get()), transitionsBefore, readTilesBefore);
        }
        readsTiles = false;
        Typed inner = bracketed();
        Transition ofTiles = inner.truth()
                ? new Transition.OfTiles(inner.expression())
                : new Transition.OfTileFigure(inner.expression());
        return happened(
                readsTiles ? ofTiles : new Transition.OfFigure(inner.expression()), transitionsBefore, readTilesBefore);
    }

    /** The rest of {@code changes(root("x"))}, {@code changes(field(7, "next"))} or {@code changes(object(7))}. */
    private Optional<Watch> watch() {
        List<String> ahead = tokens.stream()
                .limit(2)
                .map(token -> token.toLowerCase(Locale.ROOT))
                .toList();
        if (ahead.size() < 2
                || !ahead.get(1).equals("(")
                || !Set.of("root", "field", "object").contains(ahead.get(0))) {
            return Optional.empty();
        }
        ahead.forEach(this::take);
        String first = next();
        Watch watch = null;
        if (ahead.get(0).equals("root")) {
            watch = isName(first) ? new Watch.OfRoot(unquoted(first)) : null;
        } else if (first.matches("\\d{1,19}")) {
            long identity = Long.parseUnsignedLong(first);
            watch = ahead.get(0).equals("object") ? new Watch.OfObject(identity) : null;
            watch = watch == null && take(",") ? new Watch.OfField(identity, unquoted(next())) : watch;
        }
        if (watch == null || !take(")") || !take(")")) {
            throw new IllegalArgumentException(
                    "Write changes(root(\"name\")), changes(object(NUMBER)) or changes(field(NUMBER, \"name\")).");
        }
        names.put(watch.written(), new Expression.OfWatch(watch));
        return Optional.of(watch);
    }

    /**
     * A transition is true or false for the whole safepoint, so the tiles it reads do not make the condition per-tile.
     */
    private Typed happened(Transition transition, int transitionsBefore, boolean readTilesBefore) {
        if (transitions.size() > transitionsBefore) {
            throw new IllegalArgumentException(
                    "Neither 'changes' nor 'crosses' can be used inside another 'changes' or 'crosses'.");
        }
        transitions.add(transition);
        readsTiles = readTilesBefore;
        readsSafepoint = true;
        return new Typed(new Expression.Happened(transitionsBefore), true);
    }

    private Typed summary() {
        SpaceLayout space = vocabulary.space(unquoted(next()));
        List<String> streams = space.streams().stream().map(StreamLayout::name).toList();
        int stream = take(",") ? streams.indexOf(Vocabulary.resolve(unquoted(next()), streams)) : -1;
        int item = stream >= 0 && take(",") ? itemOf(space.streams().get(stream), unquoted(next())) : 0;
        if (stream < 0 || !take(")")) {
            throw new IllegalArgumentException(
                    "Write summary(SPACE, STREAM), or summary(SPACE, STREAM, 2) for its second figure.");
        }
        readsSafepoint = true;
        var summary = new Expression.Summary(space.id(), stream, item);
        names.put(
                "summary(" + Vocabulary.written(space.name()) + ", " + Vocabulary.written(streams.get(stream))
                        + (item == 0 ? "" : ", " + (item + 1)) + ")",
                summary);
        return new Typed(summary, false);
    }

    private Typed ofHeap(HeapFigure.Kind kind) {
        String name = next();
        if (!isName(name) || !take(")")) {
            throw new IllegalArgumentException("Write the name in double quotes, as in "
                    + new HeapFigure(kind, "com.shop.Session").written() + ".");
        }
        var read = new Expression.OfHeap(new HeapFigure(kind, unquoted(name)), vocabulary.heapFigures);
        readsSafepoint = true;
        names.put(read.figure().written(), read);
        return new Typed(read, false, read.figure().quantity());
    }

    private static int itemOf(StreamLayout stream, String word) {
        return word.matches("[1-9]\\d{0,8}")
                ? Integer.parseInt(word) - 1
                : stream.enumNames().indexOf(Vocabulary.resolve(word, stream.enumNames()));
    }

    private Typed bracketed() {
        Typed inner = nested(this::either);
        if (!take(")")) {
            throw new IllegalArgumentException("A bracket is not closed.");
        }
        return inner;
    }

    /** Such as {@code Type = Free} or {@code gc.scope != young}. */
    private Optional<Typed> comparisonWithWord() {
        if (tokens.isEmpty()
                || !isName(tokens.peek())
                || tokens.stream().skip(1).limit(1).anyMatch(Set.of("(", ")")::contains)) {
            return Optional.empty();
        }
        String name = Vocabulary.resolve(unquoted(tokens.getFirst()), vocabulary.names());
        List<String> words = wordsOf(name);
        if (words.isEmpty()) {
            return Optional.empty();
        }
        tokens.remove();
        Operator operator = operator(EnumSet.of(Operator.EQUAL, Operator.UNEQUAL))
                .orElseThrow(() -> new IllegalArgumentException("Compare " + name + " with = or != and a name, such as "
                        + Vocabulary.written(words.get(0)) + "."));
        Expression equal = is(name, Vocabulary.resolve(unquoted(next()), words), words);
        return Optional.of(new Typed(operator == Operator.EQUAL ? equal : not(equal), true));
    }

    private List<String> wordsOf(String name) {
        if (vocabulary.isStream(name)) {
            return vocabulary.kindsOf(name);
        }
        return name.equals(Vocabulary.SPACE)
                ? vocabulary.spaceNames()
                : variable(name).map(variable -> variable.words(vocabulary.run)).orElse(List.of());
    }

    private Expression is(String name, String word, List<String> words) {
        if (vocabulary.isStream(name) || name.equals(Vocabulary.SPACE)) {
            readsTiles = true;
            noteIfStream(name);
            return vocabulary.isStream(name) ? new Expression.StreamValue(name, word) : new Expression.InSpace(word);
        }
        return combined(read(name).expression(), Operator.EQUAL, new Expression.Literal(words.indexOf(word)));
    }

    private Typed sum() {
        return chain(
                EnumSet.of(Operator.PLUS, Operator.MINUS),
                () -> chain(EnumSet.of(Operator.TIMES, Operator.OVER), this::operand, false),
                false);
    }

    private Typed operand() {
        String token = next();
        Matcher number = NUMBER.matcher(token);
        if (token.equals("(")) {
            return bracketed();
        } else if (token.equalsIgnoreCase(Vocabulary.CHANGES) && take("(")) {
            return change();
        } else if (token.equalsIgnoreCase(Vocabulary.SUMMARY) && take("(")) {
            return summary();
        } else if (heapFunction(token).isPresent() && take("(")) {
            return ofHeap(heapFunction(token).get());
        } else if (token.equals("-")) {
            return new Typed(
                    combined(new Expression.Literal(0), Operator.MINUS, require(nested(this::operand), false)), false);
        } else if (number.matches()) {
            String unit = Vocabulary.resolve(
                    number.group(2).replaceFirst("(?i)^([kmgt])(?:i?b)?$", "$1B"),
                    UNITS.keySet().stream().sorted(Comparator.reverseOrder()).toList());
            return new Typed(
                    new Expression.Literal(Double.parseDouble(number.group(1)) * requireNonNull(UNITS.get(unit))),
                    false,
                    Quantity.ofUnit(unit));
        } else if (!isName(token)) {
            throw new IllegalArgumentException("Unexpected '" + token + "' where a name or a number should be.");
        }
        return read(Vocabulary.resolve(unquoted(token), vocabulary.names()));
    }

    private Typed read(String name) {
        Optional<Variable> variable = vocabulary.isStream(name) ? Optional.empty() : variable(name);
        readsSafepoint |= variable.isPresent();
        readsTiles |= variable.isEmpty();
        variable.ifPresent(known -> names.put(name, new Expression.Read(known)));
        noteIfStream(name);
        return variable.map(
                        known -> new Typed(new Expression.Read(known), known == Variable.GC_FAILED, known.quantity()))
                .orElseGet(() -> new Typed(
                        name.equals(Vocabulary.TILE) && !vocabulary.isStream(name)
                                ? new Expression.TileIndex()
                                : new Expression.StreamValue(name, null),
                        false));
    }

    private void noteIfStream(String name) {
        if (vocabulary.isStream(name)) {
            names.put(Vocabulary.written(name), new Expression.StreamValue(name, null));
        }
    }

    private Typed chain(Set<Operator> allowed, Supplier<Typed> operand, boolean ofTruths) {
        Typed first = operand.get();
        List<Operator> operators = new ArrayList<>();
        List<Expression> rest = new ArrayList<>();
        for (Optional<Operator> next = operator(allowed); next.isPresent(); next = operator(allowed)) {
            operators.add(next.get());
            rest.add(require(operand.get(), ofTruths));
        }
        return rest.isEmpty()
                ? first
                : new Typed(new Expression.Chain(require(first, ofTruths), operators, rest), ofTruths);
    }

    private Typed nested(Supplier<Typed> inner) {
        if (++depth > DEEPEST) {
            throw new IllegalArgumentException("A condition is nested at most " + DEEPEST + " deep.");
        }
        Typed found = inner.get();
        depth--;
        return found;
    }

    private Optional<Operator> operator(Set<Operator> allowed) {
        return allowed.stream().filter(operator -> take(operator.written)).findFirst();
    }

    private boolean take(String word) {
        return word.equalsIgnoreCase(tokens.peek()) && tokens.poll() != null;
    }

    private String next() {
        return Optional.ofNullable(tokens.poll())
                .orElseThrow(
                        () -> new IllegalArgumentException("The condition ends where a name or a number should be."));
    }

    private static Expression require(Typed typed, boolean truth) {
        if (typed.truth() != truth) {
            throw new IllegalArgumentException(
                    truth
                            ? "A number is not a condition. Compare it with something, as in gc.pause > 200ms."
                            : "A comparison cannot be used as a number. Join comparisons with 'and' or 'or'.");
        }
        return typed.expression();
    }

    private static Expression not(Expression truth) {
        return combined(new Expression.Literal(1), Operator.MINUS, truth);
    }

    static Expression combined(Expression left, Operator operator, Expression right) {
        return new Expression.Chain(left, List.of(operator), List.of(right));
    }

    private static Optional<Variable> variable(String name) {
        return Stream.of(Variable.values())
                .filter(variable -> variable.written.equals(name))
                .findFirst();
    }

    private static boolean isName(String token) {
        return Character.isLetter(token.charAt(0)) || (token.length() > 1 && token.startsWith("\""));
    }

    private static String unquoted(String token) {
        return token.length() > 1 && token.startsWith("\"") ? token.substring(1, token.length() - 1) : token;
    }
}
