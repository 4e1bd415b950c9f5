package org.heapspy.window.table;

import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.heapspy.model.Readings;
import org.heapspy.paint.Meaning;
import org.jspecify.annotations.Nullable;

/** A column of a table. Its functions take a row's id, and any thread may call them. */
public sealed interface Column {
    String name();

    /** What a cell shows. */
    String text(int id);

    /** What is copied and saved, or null where it is unknown. */
    @Nullable
    Object exact(int id);

    default String savedName() {
        return name();
    }

    static Words words(String name, IntFunction<String> words) {
        return new Words(name, words, id -> 0, id -> null);
    }

    /** For a number that is {@link Readings#UNKNOWN} where the source does not say. */
    static Numbers numbers(String name, Unit unit, IntToLongFunction number) {
        return new Numbers(name, unit, id -> {
            long value = number.applyAsLong(id);
            return value == Readings.UNKNOWN ? Double.NaN : (double) value;
        });
    }

    /** {@code indent} is in steps, and {@code meaning} gives the colour of a dot before the words. */
    record Words(
            String name, IntFunction<String> words, IntUnaryOperator indent, IntFunction<@Nullable Meaning> meaning)
            implements Column {
        public Words indented(IntUnaryOperator steps) {
            return new Words(name, words, steps, meaning);
        }

        public Words coloured(IntFunction<@Nullable Meaning> by) {
            return new Words(name, words, indent, by);
        }

        @Override
        public String text(int id) {
            return words.apply(id);
        }

        @Override
        public Object exact(int id) {
            return words.apply(id);
        }
    }

    /** A number is whole, or NaN where it is unknown. */
    record Numbers(String name, Unit unit, IntToDoubleFunction number) implements Column {
        @Override
        public String text(int id) {
            double value = number.applyAsDouble(id);
            return Double.isNaN(value) ? "" : unit.text((long) value);
        }

        @Override
        public @Nullable Object exact(int id) {
            double value = number.applyAsDouble(id);
            return Double.isNaN(value) ? null : unit.exact((long) value);
        }

        @Override
        public String savedName() {
            return name + unit.suffix(name);
        }
    }
}
