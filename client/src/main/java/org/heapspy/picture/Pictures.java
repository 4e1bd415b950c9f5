package org.heapspy.picture;

import static java.util.Objects.requireNonNull;

import java.awt.Dimension;
import java.awt.FontMetrics;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.heapspy.chart.Charts;
import org.heapspy.chart.Plot;
import org.heapspy.chart.TimeAxis;
import org.heapspy.chart.TimeBase;
import org.heapspy.icicle.Blocks;
import org.heapspy.icicle.Icicle;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.Narration;
import org.heapspy.model.Space;
import org.heapspy.model.StreamLayout;
import org.heapspy.objects.ObjectView;
import org.heapspy.paint.EventMarks;
import org.heapspy.paint.History;
import org.heapspy.paint.Legend;
import org.heapspy.paint.LegendLayout;
import org.heapspy.paint.Pixels;
import org.heapspy.paint.SpaceHeights;
import org.heapspy.paint.TileGrid;
import org.heapspy.paint.TileRaster;
import org.heapspy.paint.TileShading;
import org.heapspy.paint.ViewOptions;
import org.heapspy.run.AnalysedRun;
import org.heapspy.storage.OutputFile;
import org.heapspy.text.NumberText;
import org.heapspy.text.PauseText;
import org.heapspy.text.TileText;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.Progress;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/** Paints and saves the views of a kept run. {@code size} is in points, each of {@code scale} pixels. With an empty title they have no heading. */
public record Pictures(String title, AnalysedRun run, ViewOptions options, Dimension size, int scale) {
    /** The default delay between the frames of an animation. */
    public static final int USUAL_DELAY_MS = 500;

    private static final Duration REST_ON_LAST_FRAME = Duration.ofSeconds(2);

    /** A longer range is sampled evenly. */
    private static final int MAX_ANIMATION_FRAMES = 400;

    static final int TITLE_POINTS = 17;
    private static final int HEADING_POINTS = 13;
    private static final int LARGEST_TILE = 56;
    private static final int GAP = 8;

    /** Makes the picture of a frame. {@code baseline} is the frame to compare with when showing changes. */
    public interface OfFrame {
        Picture apply(Frame frame, @Nullable Frame baseline);
    }

    /** An object keeps its place in all the pictures that this makes. {@code from} is the first address, if the heap is large. */
    public OfFrame objects(boolean fromRoots, OptionalLong selected, long from, boolean showsCode) {
        var frames = new ObjectFrames(
                run, fromRoots, selected, from, List.of(), ObjectView.Style.printed(options.theme(), showsCode));
        return (frame, baseline) ->
                picture(NumberText.moment(run.run(), frame), picture -> frames.draw(frame, picture));
    }

    /** {@code zoom} is the path of keys to the block that fills the whole width. */
    public Picture icicle(Blocks blocks, List<?> zoom) {
        return picture(Bytes.text(blocks.root().bytes()), picture -> {
            picture.legend(picture.layOut(Legend.of(options, blocks.legend())));
            Rectangle area = picture.take(picture.heightLeft());
            picture.g.translate(area.x, area.y);
            new Icicle(blocks, zoom, 0, area.getSize(), picture.g.getFontMetrics(PictureLayout.FONT))
                    .paint(picture.g, options.theme(), List.of());
        });
    }

    public Picture heap(Frame frame, @Nullable Frame baseline) {
        return picture(NumberText.moment(run.run(), frame), picture -> drawHeap(picture, frame, baseline));
    }

    void drawHeap(PictureLayout picture, Frame frame, @Nullable Frame baseline) {
        Optional.ofNullable(frame.narration()).map(Narration::caption).ifPresent(picture::caption);
        List<TileShading> spaces = options.visible(frame).stream()
                .map(space -> new TileShading(space, options, baseline))
                .toList();
        List<LegendLayout> legends = spaces.stream()
                .map(space -> picture.layOut(Legend.of(space, true)))
                .toList();
        int headers = legends.stream()
                .mapToInt(legend -> legend.size().height + PictureLayout.headingHeight(HEADING_POINTS) + GAP)
                .sum();
        int[] heights = SpaceHeights.share(
                spaces.stream().mapToInt(space -> space.space().tiles()).toArray(),
                picture.width(),
                picture.heightLeft() - headers + GAP,
                12,
                LARGEST_TILE);
        for (int i = 0; i < spaces.size(); i++) {
            Space space = spaces.get(i).space();
            String accuracy = TileText.accuracy(space);
            picture.heading(
                    space.layout().name(),
                    caption(space) + (accuracy.isEmpty() ? "" : " · " + accuracy),
                    HEADING_POINTS);
            picture.legend(legends.get(i));
            Rectangle area = picture.take(heights[i]);
            var pixels = new Pixels(area.width * scale, area.height * scale);
            TileRaster.paint(
                    pixels,
                    spaces.get(i),
                    TileGrid.fitting(space.tiles(), pixels.width(), pixels.height(), LARGEST_TILE * scale),
                    0,
                    new BitSet());
            picture.g.drawImage(pixels.image(), area.x, area.y, area.width, area.height, null);
            picture.take(GAP);
        }
    }

    public Picture history(Space space, Span time, Progress progress) {
        return picture(rangeText(time), picture -> drawHistory(picture, space, time, progress));
    }

    private void drawHistory(PictureLayout picture, Space space, Span time, Progress progress) throws IOException {
        ViewOptions plain = options.withChanges(false);
        String stream = space.streams().isEmpty()
                ? ""
                : space.layout()
                                .streams()
                                .get(options.pick(space.layout()).stream())
                                .name() + " · ";
        picture.heading(
                space.layout().name(),
                stream + Counts.text(space.tiles(), "tile") + " across, time down",
                HEADING_POINTS);
        picture.legend(picture.layOut(Legend.of(new TileShading(space, plain, null), false)));
        picture.legend(picture.layOut(EventMarks.legend(run.timeline().index().limitedTo(time), options)));
        Rectangle area = withAxes(picture, space, time);
        int width = area.width - 2 * GAP;
        var view = new History.View(
                space.id(), plain, new Span(0, space.tiles()), time, width * scale, area.height * scale);
        var rows = new AtomicInteger();
        BufferedImage image = new History(run.timeline()).paint(view, () -> {
            progress.reached((double) rows.incrementAndGet() * view.stride() / time.size());
            return false;
        });
        History.paintEvents(
                picture.g,
                new Rectangle(area.x, area.y, GAP, area.height),
                run.timeline().index(),
                view);
        picture.g.drawImage(image, area.x + 2 * GAP, area.y, width, area.height, null);
    }

    /** Labels a history's safepoints and tiles, and returns the room that is left for it. */
    private Rectangle withAxes(PictureLayout picture, Space space, Span time) {
        FontMetrics metrics = picture.g.getFontMetrics(PictureLayout.FONT);
        FrameIndex frames = run.timeline().index().frames();
        IntFunction<String> label = at -> "#" + (frames.has(at) ? frames.index(at) : at);
        int left = metrics.stringWidth(label.apply(time.to() - 1)) + GAP;
        Rectangle area = picture.take(picture.heightLeft());
        area.setBounds(
                area.x + left,
                area.y,
                Math.max(3 * GAP, area.width - left),
                Math.max(1, area.height - metrics.getHeight()));
        for (double share : new double[] {0, 0.25, 0.5, 0.75, 1}) {
            picture.label(
                    label.apply(time.at(share)),
                    area.x - GAP,
                    area.y + metrics.getAscent() + (int) (share * (area.height - metrics.getAscent())),
                    1);
            picture.label(
                    "tile " + Counts.text(new Span(0, space.tiles()).at(share)),
                    area.x + 2 * GAP + (int) (share * (area.width - 2 * GAP)),
                    area.y + area.height + metrics.getHeight(),
                    share);
        }
        return area;
    }

    /** {@code frame} may be null for a plot over time. */
    public Picture chart(Plot plot, @Nullable Frame frame, Span time, TimeBase base) {
        RunIndex index = run.timeline().index().limitedTo(time);
        String range = index.frames().size() == 0 ? "" : rangeText(time) + " · ";
        return picture(
                plot.isOverTime()
                        ? range + PauseText.of(run.timeline().pausesOf(index))
                        : "#" + requireNonNull(frame).safepoint().index(),
                chartOf(plot, frame, new TimeAxis(index, base)));
    }

    /** A chart of the whole run, with a title but no subtitle. */
    Picture bareChart(Plot plot) {
        return picture("", chartOf(plot, null, new TimeAxis(run.timeline().index(), TimeBase.UPTIME)));
    }

    private Picture.Drawing chartOf(Plot plot, @Nullable Frame frame, TimeAxis time) {
        return picture -> new Charts(run.timeline())
                .make(plot, frame, time, options, PictureLayout.FONT)
                .draw(picture.g, picture.take(picture.heightLeft()));
    }

    public void saveAnimation(Span time, Duration delay, OfFrame view, Path file, Progress progress)
            throws IOException {
        Timeline.Reader reader = run.timeline().reader();
        int frames = Math.min(MAX_ANIMATION_FRAMES, time.size());
        OutputFile.write(file, out -> {
            try (var gif = new Gif(out)) {
                for (int shown = 0; shown < frames; shown++) {
                    progress.reached((double) shown / frames);
                    int position = time.from() + (int) ((time.size() - 1L) * shown / Math.max(1, frames - 1));
                    Frame before = options.changes() && run.timeline().span().has(position - 1)
                            ? reader.read(position - 1)
                            : null;
                    gif.add(
                            view.apply(reader.read(position), before).image(),
                            shown == frames - 1 ? delay.plus(REST_ON_LAST_FRAME) : delay);
                }
            }
            progress.reached(1);
        });
    }

    private Picture picture(String subtitle, Picture.Drawing drawing) {
        return new Picture(size, scale, options.theme(), picture -> {
            if (!title.isEmpty()) {
                picture.heading(title, subtitle, TITLE_POINTS);
            }
            drawing.into(picture);
        });
    }

    private String caption(Space space) {
        int position = options.pick(space.layout()).stream();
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

    private String rangeText(Span time) {
        FrameIndex frameIndex = run.timeline().index().frames().limitedTo(time);
        if (frameIndex.size() == 0) {
            return "";
        }
        return "#" + frameIndex.index(frameIndex.first()) + " to #" + frameIndex.index(frameIndex.end() - 1)
                + (time.from() == run.timeline().span().from() && time.from() > 0 ? ", earlier ones dropped" : "");
    }
}
