package org.heapspy.analysis.conditions;

import java.util.Arrays;
import java.util.List;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Space;
import org.heapspy.model.StreamLayout;
import org.jspecify.annotations.Nullable;

/** A parsed part of a condition. It is worked out for a block of tiles at a time, as numbers: true is 1, and what is not known is NaN. */
sealed interface Expression {
    /** {@code space} is null where no tile is meant. */
    record Scope(
            @Nullable Frame frame,
            @Nullable GcCollection ended,
            @Nullable Space space) {}

    /** Writes the values of a run of tiles. */
    interface Block {
        void fill(int from, int count, double[] out);
    }

    int BLOCK = 1024;

    Block bind(Scope scope);

    private static Block constant(double value) {
        return (from, count, out) -> Arrays.fill(out, 0, count, value);
    }

    record Literal(double value) implements Expression {
        @Override
        public Block bind(Scope scope) {
            return constant(value);
        }
    }

    record Read(Variable variable) implements Expression {
        @Override
        public Block bind(Scope scope) {
            return constant(variable.at(scope.frame(), scope.ended()));
        }
    }

    record TileIndex() implements Expression {
        @Override
        public Block bind(Scope scope) {
            return (from, count, out) -> Arrays.setAll(out, at -> from + at);
        }
    }

    record InSpace(String name) implements Expression {
        @Override
        public Block bind(Scope scope) {
            return constant(
                    scope.space() != null && scope.space().layout().name().equalsIgnoreCase(name) ? 1 : 0);
        }
    }

    /** A stream's value or, with {@code kind}, whether that is the value of this name. */
    record StreamValue(String name, @Nullable String kind) implements Expression {
        @Override
        public Block bind(Scope scope) {
            Space space = scope.space();
            int position = space == null
                    ? -1
                    : space.layout().streams().stream()
                            .map(StreamLayout::name)
                            .toList()
                            .indexOf(name);
            int[] values = space == null || position < 0
                    ? null
                    : space.streams().get(position).values();
            if (space == null || values == null) {
                return constant(Double.NaN);
            }
            int wanted = kind == null
                    ? 0
                    : space.layout().streams().get(position).enumNames().indexOf(kind);
            return (from, count, out) -> {
                int sent = Math.max(0, Math.min(count, values.length - from));
                for (int at = 0; at < sent; at++) {
                    out[at] = values[from + at];
                }
                for (int at = 0; kind != null && at < sent; at++) {
                    out[at] = out[at] == wanted ? 1 : 0;
                }
                Arrays.fill(out, sent, count, Double.NaN);
            };
        }
    }

    /** Operands of one precedence, from left to right, so that a long row needs no deep stack. */
    record Chain(Expression first, List<Operator> operators, List<Expression> rest) implements Expression {
        @Override
        public Block bind(Scope scope) {
            Block left = first.bind(scope);
            List<Block> blocks =
                    rest.stream().map(operand -> operand.bind(scope)).toList();
            double[] right = new double[BLOCK];
            return (from, count, out) -> {
                left.fill(from, count, out);
                for (int at = 0; at < blocks.size(); at++) {
                    blocks.get(at).fill(from, count, right);
                    operators.get(at).apply(out, right, count);
                }
            };
        }
    }
}
