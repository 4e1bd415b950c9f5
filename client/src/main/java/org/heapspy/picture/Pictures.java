package org.heapspy.picture;

import java.awt.Dimension;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.heapspy.chart.Charts;
import org.heapspy.chart.Plot;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.model.StreamLayout;
import org.heapspy.paint.History;
import org.heapspy.paint.Legend;
import org.heapspy.paint.LegendLayout;
import org.heapspy.paint.Pixels;
import org.heapspy.paint.SpaceHeights;
import org.heapspy.paint.TileGrid;
import org.heapspy.paint.TileRaster;
import org.heapspy.paint.TileShading;
import org.heapspy.paint.ViewOptions;
import org.heapspy.sim.NarrationText;
import org.heapspy.storage.OutputFile;
import org.heapspy.text.NumberText;
import org.heapspy.text.TileText;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.Progress;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/** Paints and saves the views of a timeline. {@code size} is in points, each of {@code scale} pixels. */
public record Pictures(String title, Timeline timeline, ViewOptions choices, Dimension size, int scale) {
    /** A longer range is sampled evenly. */
    private static final int MAX_ANIMATION_FRAMES = 400;

    private static final int TITLE_POINTS = 17;
    private static final int HEADING_POINTS = 13;
    private static final int LARGEST_TILE = 56;
    private static final int GAP = 8;

    public BufferedImage heap(Frame frame, @Nullable Frame baseline) {
        PictureLayout sheet = sheet(NumberText.moment(timeline.run(), frame));
        NarrationText.of(frame).ifPresent(told -> sheet.caption(told.caption()));
        List<TileShading> spaces = choices.visible(frame).stream()
                .map(space -> new TileShading(space, choices, baseline))
                .toList();
        List<LegendLayout> legends = spaces.stream()
                .map(space -> sheet.layOut(Legend.of(space, true)))
                .toList();
        int headers = legends.stream()
                .mapToInt(legend -> legend.size().height + PictureLayout.headingHeight(HEADING_POINTS) + GAP)
                .sum();
        int[] heights = SpaceHeights.share(
                spaces.stream().mapToInt(space -> space.space().tiles()).toArray(),
                sheet.width(),
                sheet.heightLeft() - headers + GAP,
                12,
                LARGEST_TILE);
        for (int i = 0; i < spaces.size(); i++) {
            Space space = spaces.get(i).space();
            String caveat = TileText.caveat(space);
            sheet.heading(
                    space.layout().name(), caption(space) + (caveat.isEmpty() ? "" : " · " + caveat), HEADING_POINTS);
            sheet.legend(legends.get(i));
            Rectangle area = sheet.take(heights[i]);
            var pixels = new Pixels(area.width * scale, area.height * scale);
            TileRaster.paint(
                    pixels,
                    spaces.get(i),
                    TileGrid.fitting(space.tiles(), pixels.width(), pixels.height(), LARGEST_TILE * scale),
                    0,
                    new BitSet());
            sheet.g.drawImage(pixels.image(), area.x, area.y, area.width, area.height, null);
            sheet.take(GAP);
        }
        return sheet.image;
    }

    public BufferedImage history(Space space, Span time, Progress progress) throws IOException {
        ViewOptions plain = choices.withChanges(false);
        PictureLayout sheet = sheet(rangeText(time));
        String stream = space.streams().isEmpty()
                ? ""
                : space.layout()
                                .streams()
                                .get(choices.pick(space.layout()).stream())
                                .name() + " · ";
        sheet.heading(
                space.layout().name(),
                stream + Counts.text(space.tiles(), "tile") + " across, time down",
                HEADING_POINTS);
        sheet.legend(sheet.layOut(Legend.of(new TileShading(space, plain, null), false)));
        sheet.legend(sheet.layOut(Legend.ofEvents(timeline.run(), eventsIn(time), choices)));
        Rectangle area = sheet.take(sheet.heightLeft());
        int width = area.width - 2 * GAP;
        var view = new History.View(
                space.id(), plain, new Span(0, space.tiles()), time, width * scale, area.height * scale);
        var rows = new AtomicInteger();
        BufferedImage picture = new History(timeline).paint(view, () -> {
            progress.reached((double) rows.incrementAndGet() * view.stride() / time.size());
            return false;
        });
        History.paintEvents(sheet.g, new Rectangle(area.x, area.y, GAP, area.height), timeline.marks(), view);
        sheet.g.drawImage(picture, area.x + 2 * GAP, area.y, width, area.height, null);
        return sheet.image;
    }

    public BufferedImage chart(Plot plot, Frame frame, Span time) throws IOException {
        FrameIndex marks = timeline.marks().limitedTo(time);
        PictureLayout sheet = sheet(
                plot.isOverTime()
                        ? rangeText(time) + " · " + marks.pauses().text()
                        : "#" + frame.safepoint().index());
        new Charts(timeline)
                .make(plot, frame, marks, choices, PictureLayout.FONT)
                .draw(sheet.g, sheet.take(sheet.heightLeft()));
        return sheet.image;
    }

    public void saveAnimation(Span time, Path file, Progress progress) throws IOException {
        Timeline.Reader reader = timeline.reader();
        int frames = Math.min(MAX_ANIMATION_FRAMES, time.size());
        OutputFile.write(file, out -> {
            try (var gif = new Gif(out)) {
                for (int shown = 0; shown < frames; shown++) {
                    progress.reached((double) shown / frames);
                    int position = time.from() + (int) ((time.size() - 1L) * shown / Math.max(1, frames - 1));
                    Frame before =
                            choices.changes() && timeline.span().has(position - 1) ? reader.read(position - 1) : null;
                    gif.add(heap(reader.read(position), before));
                }
            }
        });
    }

    public static void savePng(BufferedImage image, Path file) throws IOException {
        // ImageIO would use the temporary folder for a plain stream, and hides why a write has failed.
        var bytes = new ByteArrayOutputStream();
        try (var cached = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", cached);
        }
        OutputFile.write(file, bytes::writeTo);
    }

    private PictureLayout sheet(String subtitle) {
        var sheet = new PictureLayout(size, scale, choices.theme());
        sheet.heading(title, subtitle, TITLE_POINTS);
        return sheet;
    }

    private String caption(Space space) {
        int position = choices.pick(space.layout()).stream();
        if (position == ViewOptions.NONE) {
            return "no streams";
        }
        StreamLayout stream = space.layout().streams().get(position);
        // An enum's legend already counts its names.
        return stream.isEnum()
                ? stream.name()
                : stream.name() + " "
                        + TileText.summary(stream, space.streams().get(position).summary());
    }

    private BitSet eventsIn(Span time) {
        var events = new BitSet();
        FrameIndex marks = timeline.marks().limitedTo(time);
        marks.positions().map(marks::event).forEach(events::set);
        return events;
    }

    private String rangeText(Span time) {
        FrameIndex marks = timeline.marks().limitedTo(time);
        return marks.size() == 0
                ? ""
                : "#" + marks.index(marks.first()) + " to #" + marks.index(marks.end() - 1)
                        + (time.from() == timeline.span().from() && time.from() > 0 ? ", earlier ones dropped" : "");
    }
}
