package org.heapspy.observe;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A cached value, which is recomputed when any of its inputs has changed. */
public final class Computed<T> {
    private final Update update;
    private @Nullable T value;

    public Computed(Supplier<T> formula) {
        update = new Update(() -> value = formula.get());
    }

    public T get() {
        return Inputs.read(() -> {
            update.refresh();
            return requireNonNull(value);
        });
    }
}
