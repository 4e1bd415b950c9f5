package org.heapspy.timeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** How far a simulated program has come, so that two runs of it can be kept in step: by its scenario's line, or by the bytes that it has allocated. */
public record ProgramProgress(FrameIndex frames, boolean byLine) {
    /** A point in a run: the program's progress, and the number of safepoints since it reached that progress. */
    public record Point(long amount, int depth) implements Comparable<Point> {
        public static final Point NEVER = new Point(Long.MAX_VALUE, 0);

        @Override
        public int compareTo(Point other) {
            return amount != other.amount ? Long.compare(amount, other.amount) : Integer.compare(depth, other.depth);
        }
    }

    /** The progress of the run at index {@code side}. */
    public static ProgramProgress of(List<FrameIndex> runs, int side) {
        return new ProgramProgress(
                runs.get(side), runs.stream().allMatch(run -> run.size() > 0 && run.scriptLine(run.first()) > 0));
    }

    /** The positions of the runs at each step. A run waits while another has extra safepoints. No run may be empty. */
    public static List<List<Integer>> inStep(List<FrameIndex> runs) {
        List<List<Integer>> steps =
                new ArrayList<>(List.of(runs.stream().map(FrameIndex::first).toList()));
        while (true) {
            List<Integer> now = steps.get(steps.size() - 1);
            List<Point> next = IntStream.range(0, runs.size())
                    .mapToObj(side -> runs.get(side).has(now.get(side) + 1)
                            ? of(runs, side).at(now.get(side) + 1)
                            : Point.NEVER)
                    .toList();
            Point first = Collections.min(next);
            if (first.equals(Point.NEVER)) {
                return steps;
            }
            steps.add(IntStream.range(0, runs.size())
                    .mapToObj(side -> now.get(side) + (next.get(side).equals(first) ? 1 : 0))
                    .toList());
        }
    }

    public Point at(int position) {
        long amount = frames.has(position) ? amountAt(position) : 0;
        return new Point(amount, position - lastBelow(amount) - 1);
    }

    /** The last position with less progress than {@code amount}, or the position before the first. */
    public int lastBelow(long amount) {
        return new Span(frames.first(), frames.end()).firstWhere(position -> amountAt(position) >= amount) - 1;
    }

    private long amountAt(int position) {
        return byLine ? frames.scriptLine(position) : frames.allocated(position);
    }
}
