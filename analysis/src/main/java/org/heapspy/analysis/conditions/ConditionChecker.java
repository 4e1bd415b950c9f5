package org.heapspy.analysis.conditions;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.jspecify.annotations.Nullable;

/** Checks consecutive safepoints against a condition, and remembers what its {@code changes} and {@code crosses} compare with. */
public final class ConditionChecker {
    /** The reading at a safepoint that lacks the figure. The next known reading is compared with the last known one. */
    public static final long UNKNOWN = Long.MIN_VALUE;

    private final Condition condition;
    private final IntToLongFunction earlier;
    private final long[] lastKnown;
    private final long[] happenedAt;

    /**
     * {@code earlier} gives a transition's last {@link Condition#reading} before the first safepoint, and is called
     * only if needed.
     */
    public ConditionChecker(Condition condition, IntToLongFunction earlier) {
        this.condition = condition;
        this.earlier = earlier;
        lastKnown = new long[condition.transitions()];
        happenedAt = new long[lastKnown.length];
        Arrays.fill(lastKnown, UNKNOWN);
        Arrays.fill(happenedAt, -1);
    }

    /** A safepoint may be checked again once the collection that ends at it is known. */
    public boolean holds(long safepoint, @Nullable Frame frame, @Nullable GcCollection ended) {
        double[] happened = new double[lastKnown.length];
        for (int each = 0; each < lastKnown.length; each++) {
            long now = condition.reading(each, frame, ended);
            long before = now != UNKNOWN && lastKnown[each] == UNKNOWN ? earlier.applyAsLong(each) : lastKnown[each];
            boolean comparable = now != UNKNOWN && before != UNKNOWN;
            happenedAt[each] = comparable && now != before ? safepoint : happenedAt[each];
            lastKnown[each] = now == UNKNOWN ? before : now;
            happened[each] = comparable ? 0 : Double.NaN;
            if (happenedAt[each] == safepoint) {
                happened[each] = 1;
            }
        }
        return condition.holds(new Expression.Scope(frame, ended, null, DoubleBuffer.wrap(happened)));
    }
}
