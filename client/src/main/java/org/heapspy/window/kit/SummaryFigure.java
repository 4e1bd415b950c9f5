package org.heapspy.window.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.heapspy.model.Counts;
import org.heapspy.model.Space;
import org.heapspy.model.StreamLayout;
import org.heapspy.paint.ViewOptions;
import org.heapspy.text.NumberText;

/** One number in a stream's summary. {@code stream} is an index into the space's streams, and {@code item} into the summary. */
record SummaryFigure(String name, int stream, int item, LongFunction<String> format) {
    /** The figure in the space's header, followed by the count for each name if the chosen stream is an enum. */
    static List<SummaryFigure> of(Space space, ViewOptions options) {
        List<SummaryFigure> figures = new ArrayList<>();
        int inHeader = options.summarised(space.layout());
        int chosen = options.pick(space.layout()).stream();
        IntStream.of(inHeader, chosen)
                .filter(position -> position != ViewOptions.NONE)
                .distinct()
                .forEach(position -> figures.addAll(ofStream(space, position)));
        return figures;
    }

    private static List<SummaryFigure> ofStream(Space space, int position) {
        StreamLayout stream = space.layout().streams().get(position);
        long[] summary = space.streams().get(position).summary();
        boolean perName = summary == null || summary.length == 0 || stream.countsNamesIn(summary);
        if (!stream.isEnum() || !perName || stream.enumNames().isEmpty()) {
            return List.of(new SummaryFigure(stream.name(), position, 0, value -> NumberText.amount(stream, value)));
        }
        return IntStream.range(0, stream.enumNames().size())
                .mapToObj(item -> new SummaryFigure("count of " + stream.enumName(item), position, item, Counts::text))
                .toList();
    }
}
