package org.heapspy.analysis.conditions;

import java.util.BitSet;
import java.util.Optional;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;

/**
 * A part of a condition that compares a safepoint with the previous one. Each safepoint is reduced to one number, so
 * that no frame has to be kept.
 */
sealed interface Transition {
    /** The transition has happened if this differs from the last known reading. */
    long reading(Expression.Scope scope);

    static long mix(long digest, long value) {
        return Long.rotateLeft((digest ^ value) * 0x9e3779b97f4a7c15L, 29);
    }

    /** A figure of the safepoint has another value. */
    record OfFigure(Expression figure) implements Transition {
        @Override
        public long reading(Expression.Scope scope) {
            double value = figure.valueIn(scope);
            return Double.isNaN(value) ? ConditionChecker.UNKNOWN : Double.doubleToLongBits(value + 0.0);
        }
    }

    /** The watched item has changed. A safepoint without objects is skipped. */
    record OfWatch(Watch watch) implements Transition {
        @Override
        public long reading(Expression.Scope scope) {
            return Optional.ofNullable(scope.frame())
                    .map(Frame::objects)
                    .flatMap(HeapSnapshot::listed)
                    .map(watch::readingIn)
                    .orElse(ConditionChecker.UNKNOWN);
        }
    }

    /** A figure of any tile has another value. */
    record OfTileFigure(Expression figure) implements Transition {
        @Override
        public long reading(Expression.Scope scope) {
            long digest = 1;
            double[] out = new double[Expression.BLOCK];
            for (Space space : scope.spaces()) {
                Expression.Block block = figure.bind(scope.in(space));
                for (int from = 0; from < space.tiles(); from += out.length) {
                    int count = Math.min(out.length, space.tiles() - from);
                    block.fill(from, count, out);
                    for (int at = 0; at < count; at++) {
                        digest = Double.isNaN(out[at]) ? digest : mix(digest, Double.doubleToLongBits(out[at]));
                    }
                }
            }
            return scope.frame() == null ? ConditionChecker.UNKNOWN : digest;
        }
    }

    /** The set of tiles that meet a condition has changed, or a value or control bit of one of them has. */
    record OfTiles(Expression which) implements Transition {
        @Override
        public long reading(Expression.Scope scope) {
            long digest = 1;
            for (Space space : scope.spaces()) {
                BitSet tiles = which.tilesIn(scope.in(space), space);
                for (int tile = tiles.nextSetBit(0); tile >= 0; tile = tiles.nextSetBit(tile + 1)) {
                    digest = mix(mix(digest, tile), space.controlOf(tile));
                    for (StreamData data : space.streams()) {
                        digest = mix(digest, data.has(tile) ? data.value(tile) : Long.MIN_VALUE);
                    }
                }
            }
            return scope.frame() == null ? ConditionChecker.UNKNOWN : digest;
        }
    }
}
