package org.heapspy.analysis.conditions;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.Space;
import org.heapspy.model.StreamLayout;
import org.jspecify.annotations.Nullable;

/**
 * A parsed part of a condition. It is evaluated for a block of tiles at a time, as numbers: true is 1, and unknown is
 * NaN.
 */
sealed interface Expression {
    /**
     * {@code space} is null outside a tile. {@code happened} has each transition's truth, or is null without history.
     */
    record Scope(
            @Nullable Frame frame,
            @Nullable GcCollection ended,
            @Nullable Space space,
            @Nullable DoubleBuffer happened) {
        Scope in(Space other) {
            return new Scope(frame, ended, other, happened);
        }

        List<Space> spaces() {
            return frame == null ? List.of() : frame.spaces();
        }
    }

    /** Writes the values of a run of tiles. */
    interface Block {
        void fill(int from, int count, double[] out);
    }

    int BLOCK = 1024;

    Block bind(Scope scope);

    /** Evaluates an expression that reads no tile. */
    default double valueIn(Scope scope) {
        double[] out = new double[BLOCK];
        bind(scope).fill(0, 1, out);
        return out[0];
    }

    /** The tiles for which the expression is true, including unused tiles. */
    default BitSet tilesIn(Scope scope, Space space) {
        var found = new BitSet();
        Block block = bind(scope);
        double[] out = new double[BLOCK];
        for (int from = 0; from < space.tiles(); from += out.length) {
            int count = Math.min(out.length, space.tiles() - from);
            block.fill(from, count, out);
            for (int at = 0; at < count; at++) {
                if (out[at] == 1) {
                    found.set(from + at);
                }
            }
        }
        return found;
    }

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

    record Happened(int transition) implements Expression {
        @Override
        public Block bind(Scope scope) {
            return constant(
                    scope.happened() == null ? Double.NaN : scope.happened().get(transition));
        }
    }

    /** A figure of a stream's summary. {@code stream} and {@code item} are positions. */
    record Summary(int spaceId, int stream, int item) implements Expression {
        @Override
        public Block bind(Scope scope) {
            return constant(scope.spaces().stream()
                    .filter(space ->
                            space.id() == spaceId && stream < space.streams().size())
                    .findFirst()
                    .map(space -> space.streams().get(stream).summary())
                    .filter(summary -> item < summary.length)
                    .map(summary -> (double) summary[item])
                    .orElse(Double.NaN));
        }
    }

    /** A figure of the safepoint's objects. */
    record OfHeap(HeapFigure figure, HeapFigures figures) implements Expression {
        @Override
        public Block bind(Scope scope) {
            HeapSnapshot objects = scope.frame() == null ? null : scope.frame().objects();
            return constant(objects == null ? Double.NaN : figures.of(figure, objects));
        }
    }

    /** Known wherever the watched item exists, so that a mistyped name is not mistaken for one that never changes. */
    record OfWatch(Watch watch) implements Expression {
        @Override
        public Block bind(Scope scope) {
            return constant(
                    Optional.ofNullable(scope.frame())
                                    .map(Frame::objects)
                                    .flatMap(HeapSnapshot::listed)
                                    .filter(watch::isIn)
                                    .isPresent()
                            ? 1
                            : Double.NaN);
        }
    }

    /** Tiles that the user selected, which are found without scanning the others. */
    record Marked(int spaceId, BitSet tiles) implements Expression {
        @Override
        public Block bind(Scope scope) {
            boolean here = scope.space() != null && scope.space().id() == spaceId;
            return (from, count, out) -> Arrays.setAll(out, at -> here && tiles.get(from + at) ? 1 : 0);
        }

        @Override
        public BitSet tilesIn(Scope scope, Space space) {
            return tiles.get(0, space.id() == spaceId ? space.tiles() : 0);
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

    /** A stream's value or, if {@code kind} is given, whether the value is the enum constant of that name. */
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

    /** Operands of equal precedence, evaluated in a loop so that a long expression cannot overflow the stack. */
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
