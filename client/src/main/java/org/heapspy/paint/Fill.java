package org.heapspy.paint;

import static java.util.Objects.requireNonNullElse;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.text.NumberText;

/** A heap as one bar: what is in use, by space or by kind of tile, out of the capacity. */
public record Fill(List<Part> parts, HeapUse use) {
    /** {@code bytes} is exact for a space, and in whole tiles for a kind. */
    public record Part(String label, long bytes, int rgb) {}

    public static Fill of(Frame frame, ViewOptions options) {
        return new Fill(
                frame.spaces().stream()
                        .flatMap(space -> partsOf(space, options.withClassic(false)))
                        .filter(part -> part.bytes() > 0)
                        .toList(),
                HeapUse.of(frame));
    }

    public Legend legend(ViewOptions options) {
        return Legend.of(
                options,
                Stream.concat(
                                parts.stream().map(part -> Legend.Entry.swatch(part.rgb(), part.label())),
                                Stream.of(Legend.Entry.swatch(options.theme().line, "free"))
                                        .filter(free -> use.capacity() > 0))
                        .toList());
    }

    /** The full width stands for at least {@code least} bytes, so that two bars can share a scale. */
    public void paint(Graphics2D g, Rectangle bar, long least, Theme theme) {
        long inParts = parts.stream().mapToLong(Part::bytes).sum();
        double scale = bar.width / (double) Math.max(1, Math.max(least, Math.max(use.capacity(), use.used())));
        g.setColor(new Color(theme.line));
        g.fillRect(bar.x, bar.y, (int) Math.round(Math.max(0, use.capacity()) * scale), bar.height);
        double x = bar.x;
        for (Part part : parts) {
            double width = (double) part.bytes() / inParts * Math.max(0, use.used()) * scale;
            g.setColor(new Color(part.rgb()));
            g.fillRect((int) x, bar.y, Math.max(1, (int) (x + width) - (int) x), bar.height);
            x += width;
        }
    }

    private static Stream<Part> partsOf(Space space, ViewOptions options) {
        SpaceLayout layout = space.layout();
        int kinds = options.pick(layout).stream();
        int amount = options.summarised(layout);
        if (amount == ViewOptions.NONE) {
            return Stream.empty();
        }
        StreamLayout stream = layout.streams().get(kinds);
        StreamData data = space.streams().get(amount);
        if (!stream.isEnum()) {
            long[] summary = requireNonNullElse(data.summary(), new long[0]);
            return LongStream.of(summary)
                    .limit(1)
                    .mapToObj(used -> new Part(
                            layout.name() + " " + NumberText.amount(stream, used),
                            used,
                            options.colour(layout, amount)));
        }
        long[] bytes = new long[stream.enumNames().size()];
        StreamData values = space.streams().get(kinds);
        for (int tile = 0; values.has(tile) && data.has(tile); tile++) {
            if (values.value(tile) >= 0 && values.value(tile) < bytes.length) {
                bytes[values.value(tile)] += data.value(tile);
            }
        }
        return IntStream.range(0, bytes.length)
                .mapToObj(kind ->
                        new Part(stream.enumNames().get(kind), bytes[kind], options.colour(layout, stream, kind)));
    }
}
