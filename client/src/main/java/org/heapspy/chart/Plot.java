package org.heapspy.chart;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.heapspy.model.Frame;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Space;
import org.heapspy.model.StreamLayout;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.ViewOptions;
import org.heapspy.recording.FrameSummary;
import org.heapspy.text.Printable;
import org.heapspy.timeline.RunIndex;
import org.jspecify.annotations.Nullable;

/** What a chart shows. */
public sealed interface Plot {
    /** Whether its horizontal axis is the run's time, and not one frame's tiles. */
    default boolean isOverTime() {
        return true;
    }

    record HeapUsed() implements Plot {}

    /** Usage and capacity, above pauses and stalls. {@code other} is a run shown beside it on the same scales. */
    record Overview(@Nullable RunIndex other) implements Plot {}

    /** The heap's use after each collection, without the rises between them. */
    record UsedAfter() implements Plot {}

    /** Pauses, and stalls beside them. */
    record Pauses() implements Plot {}

    record Metaspace() implements Plot {}

    /** The kinds of a process's memory, stacked under its container's limit. */
    record WholeProcess(List<ProcessSample> samples, boolean namesKinds) implements Plot {}

    /** The allocation and promotion rates. */
    record Rates() implements Plot {}

    record LiveSet() implements Plot {}

    /** The share of the time that was paused. */
    record Overhead() implements Plot {}

    /** Usage after collections and time paused, for this run and other named runs, each timed from its own start. */
    record Overlay(String name, List<Map.Entry<String, RunIndex>> others) implements Plot {}

    record Summaries(List<Line> lines) implements Plot {
        /** One figure of one stream's summary. */
        public record Line(
                int key,
                int item,
                String label,
                boolean inBytes,
                @Nullable Meaning meaning) {}

        /** A line for each of a frame's summaries. An enum stream gets a line for each name's count. */
        public static List<Line> linesIn(Frame frame, BiPredicate<Space, StreamLayout> wanted) {
            List<Line> lines = new ArrayList<>();
            for (Space space : frame.spaces()) {
                for (int position = 0; position < space.streams().size(); position++) {
                    StreamLayout stream = space.layout().streams().get(position);
                    long[] summary =
                            requireNonNullElse(space.streams().get(position).summary(), new long[0]);
                    boolean perName = stream.countsNamesIn(summary);
                    for (int item = 0; item < (perName ? summary.length : 1) && wanted.test(space, stream); item++) {
                        String label = space.layout().name() + ": " + stream.name()
                                + (perName ? " = " + stream.enumName(item) : "");
                        lines.add(new Line(
                                FrameSummary.key(space.id(), position),
                                item,
                                Printable.line(label),
                                stream.countsBytes(),
                                perName
                                        ? Meaning.ofKind(space.layout(), stream.enumName(item))
                                                .orElse(null)
                                        : Meaning.ofSpace(space.layout().name())));
                    }
                }
            }
            return lines;
        }

        public static Summaries named(Frame frame, ViewOptions options, String name) {
            return new Summaries(linesIn(
                    frame,
                    (space, stream) -> stream.name().equalsIgnoreCase(name)
                            && (options.only() == ViewOptions.NONE || options.only() == space.id())));
        }
    }

    /** How many tiles have each value of the chosen stream. */
    record Distribution(int spaceId) implements Plot {
        @Override
        public boolean isOverTime() {
            return false;
        }
    }

    /** The chosen stream, as bars along the space. */
    record AlongSpace(int spaceId) implements Plot {
        @Override
        public boolean isOverTime() {
            return false;
        }
    }
}
