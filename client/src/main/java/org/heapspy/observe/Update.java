package org.heapspy.observe;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Code that brings a part of a view up to date. It runs at the first refresh, and again when anything it read has changed. */
public final class Update {
    private final Runnable code;
    private final Inputs inputs = new Inputs();
    private boolean due = true;

    public Update(Runnable code) {
        this.code = code;
    }

    /** Shows a value that is worked out at each poll. What {@code show} reads besides is an input too. */
    public static <T extends @Nullable Object> Update of(Supplier<T> value, Consumer<T> show) {
        return new Update(() -> show.accept(Inputs.read(value)));
    }

    /** Reacts once to each change of a value, as by scrolling to a new selection. Nothing else is an input. */
    public static <T extends @Nullable Object> Update onChange(Supplier<T> value, Consumer<T> react) {
        return of(value, changed -> Inputs.ignore(() -> react.accept(changed)));
    }

    /** If another update calls this, that one is out of date whenever this one is. */
    public void refresh() {
        if (isOutOfDate()) {
            due = false;
            inputs.record(code);
        }
        Inputs.outOfDateWhen(this::isOutOfDate);
    }

    /** Makes it run at the next refresh. */
    public void invalidate() {
        due = true;
    }

    private boolean isOutOfDate() {
        return due || inputs.changed();
    }
}
