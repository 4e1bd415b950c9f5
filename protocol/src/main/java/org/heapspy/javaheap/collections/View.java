package org.heapspy.javaheap.collections;

import java.util.function.IntPredicate;

/** A collection whose entries are those of another. */
record View(Field wrapped, Part part, Narrowing narrowing) implements Layout {
    enum Part {
        ALL,
        KEYS,
        VALUES
    }

    interface Narrowing {
        /** Moves a window from the view to what it wraps. False if it cannot be known which entries the view shows. */
        boolean apply(int view, Window window);
    }

    static View of(Field wrapped, Part part) {
        return new View(wrapped, part, (view, window) -> true);
    }

    static View subList(Field list, Field offset, Field size) {
        return new View(list, Part.ALL, (view, window) -> {
            window.narrow(offset.number(view), size.number(view));
            return true;
        });
    }

    View reversed() {
        return reversedIf(view -> true);
    }

    View reversedIf(IntPredicate isReversed) {
        return new View(wrapped, part, (view, window) -> {
            if (isReversed.test(view)) {
                window.reverse();
            }
            return narrowing.apply(view, window);
        });
    }

    View knownIf(IntPredicate isKnown) {
        return new View(wrapped, part, (view, window) -> isKnown.test(view) && narrowing.apply(view, window));
    }
}
