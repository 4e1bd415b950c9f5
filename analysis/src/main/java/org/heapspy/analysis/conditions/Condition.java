package org.heapspy.analysis.conditions;

import java.util.BitSet;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Run;
import org.heapspy.model.Space;
import org.jspecify.annotations.Nullable;

/** A condition on a safepoint or on its tiles, parsed once. It does not hold where a figure that it needs is unknown. Any thread may use it. */
public final class Condition {
    private final String text;
    private final Expression expression;
    private final boolean readsTiles;
    private final boolean readsSafepoint;

    /** Throws {@link IllegalArgumentException}, with a message for the user. */
    public Condition(String text, Vocabulary vocabulary) {
        this.text = text.strip();
        var parser = new ConditionParser(this.text, vocabulary);
        expression = parser.parse();
        readsTiles = parser.readsTiles;
        readsSafepoint = parser.readsSafepoint;
    }

    private Condition(String text, Expression ofSafepoint) {
        this.text = text;
        expression = ofSafepoint;
        readsTiles = false;
        readsSafepoint = true;
    }

    /** It goes by the event's number, since a server's names need not differ, or be fit to quote. */
    public static Condition atEvent(Run run, int event) {
        return new Condition(
                "event = " + Vocabulary.written(run.events().get(event)),
                ConditionParser.combined(
                        new Expression.Read(Variable.EVENT), Operator.EQUAL, new Expression.Literal(event)));
    }

    public String text() {
        return text;
    }

    public boolean readsTiles() {
        return readsTiles;
    }

    public boolean readsSafepoint() {
        return readsSafepoint;
    }

    /** With a stream in it, whether any tile in use meets it. {@code ended} is a collection that ends at the frame. */
    public boolean holds(@Nullable Frame frame, @Nullable GcCollection ended) {
        if (readsTiles && frame != null) {
            return frame.spaces().stream()
                    .anyMatch(space -> !tiles(new Expression.Scope(frame, ended, space), space, true)
                            .isEmpty());
        }
        double[] out = new double[Expression.BLOCK];
        expression.bind(new Expression.Scope(frame, ended, null)).fill(0, 1, out);
        return out[0] == 1;
    }

    /** For one that reads only tiles. */
    public BitSet tilesIn(Space space) {
        return tiles(new Expression.Scope(null, null, space), space, false);
    }

    private BitSet tiles(Expression.Scope scope, Space space, boolean firstOnly) {
        var found = new BitSet();
        Expression.Block block = expression.bind(scope);
        double[] out = new double[Expression.BLOCK];
        for (int from = 0; from < space.tiles() && !(firstOnly && !found.isEmpty()); from += out.length) {
            int count = Math.min(out.length, space.tiles() - from);
            block.fill(from, count, out);
            for (int at = 0; at < count; at++) {
                if (out[at] == 1 && space.isUsed(from + at)) {
                    found.set(from + at);
                }
            }
        }
        return found;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Condition condition && expression.equals(condition.expression);
    }

    @Override
    public int hashCode() {
        return expression.hashCode();
    }
}
