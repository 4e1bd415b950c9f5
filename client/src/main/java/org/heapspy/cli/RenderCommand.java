package org.heapspy.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.awt.Dimension;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.chart.Plot;
import org.heapspy.chart.TimeBase;
import org.heapspy.icicle.HolderBlocks;
import org.heapspy.icicle.StackBlocks;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamLayout;
import org.heapspy.objects.ObjectView;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.paint.Theme;
import org.heapspy.paint.ViewOptions;
import org.heapspy.picture.Picture;
import org.heapspy.picture.Pictures;
import org.heapspy.picture.Slides;
import org.heapspy.recording.Recording;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.storage.FileErrors;
import org.heapspy.storage.TemporaryFolderException;
import org.heapspy.text.Printable;
import org.heapspy.text.WarningText;
import org.heapspy.timeline.ClockTime;
import org.heapspy.timeline.Progress;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "render",
        description = {
            "Paint a source to a PNG or an SVG, or a range of its safepoints to an animated GIF.",
            "A lesson, a scenario or a simulation can also become an HTML page, a PDF, or a series of pictures.",
            "A live source is read up to --at, or else for 100 safepoints unless --count is given."
        })
final class RenderCommand implements Callable<Integer> {

    private static final Pattern SIZE = Pattern.compile("(\\d{3,4})x(\\d{3,4})");

    enum View {
        TILES,
        OBJECTS,
        GRAPH,
        HISTORY,
        CHART,
        HOLDERS,
        ALLOCATIONS;

        boolean isOfOneFrame() {
            return this == TILES || this == OBJECTS || this == GRAPH;
        }

        boolean needsObjects() {
            return this == OBJECTS || this == GRAPH || this == HOLDERS;
        }
    }

    enum Chart {
        USED,
        OVERVIEW,
        AFTER,
        PAUSES,
        OVERHEAD,
        RATES,
        LIVE,
        METASPACE,
        MEMORY
    }

    private final Terminal terminal;
    private final int mostFrames;

    @Mixin
    private final SourceArguments arguments = new SourceArguments();

    @Mixin
    private final SlideOptions slides = new SlideOptions();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "FILE.png, FILE.svg, FILE.gif, FILE.html or FILE.pdf.")
    private Path output;

    @Option(
            names = "--at",
            paramLabel = "N",
            description = "The safepoint to show, or the last of a range. Default: the last.")
    private @Nullable Integer at;

    @Option(names = "--from", paramLabel = "N", description = "The first safepoint of a GIF, a history or a chart.")
    private int from;

    @Option(
            names = "--view",
            paramLabel = "VIEW",
            description =
                    "tiles (the default), objects (the default for the steps of a small heap), graph (the object graph, from the roots), history, chart, holders (an icicle chart) or allocations (a flame graph).")
    private @Nullable View askedView;

    private View view = View.TILES;

    @Option(
            names = "--chart",
            paramLabel = "CHART",
            description =
                    "For --view chart: used (the default), overview (heap use above pauses), after (heap use after collections), pauses (with stalls), overhead, rates, live (the live set), metaspace or memory (of the whole process).")
    private @Nullable Chart chart;

    @Option(names = "--clock", description = "For --view chart: show the clock time, in UTC, in place of uptime.")
    private boolean clock;

    @Option(names = "--stream", paramLabel = "NAME", description = "The stream to paint or to chart.")
    private @Nullable String stream;

    @Option(names = "--fill", paramLabel = "NAME", description = "A second stream, shown as each tile's fill level.")
    private @Nullable String fill;

    @Option(names = "--space", paramLabel = "NAME", description = "Show this space alone.")
    private @Nullable String space;

    @Option(names = "--size", paramLabel = "WxH", description = "In pixels. Default: 1280x720.")
    private String size = "1280x720";

    @Option(names = "--theme", paramLabel = "THEME", description = "light (the default) or dark.")
    private Theme theme = Theme.LIGHT;

    @Option(names = "--classic", description = "Use GCspy's original palette.")
    private boolean classic;

    @Option(names = "--delay", paramLabel = "MS", description = "The time between a GIF's frames. Default: 500.")
    private int delayMs = Pictures.USUAL_DELAY_MS;

    private @Nullable SourceException failure;

    RenderCommand(Terminal terminal, int mostFrames) {
        this.mostFrames = mostFrames;
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws SourceException {
        // Painting needs no screen, and must not fail if DISPLAY is stale.
        System.setProperty("java.awt.headless", "true");
        String name = output.toString().toLowerCase(Locale.ROOT);
        Matcher pixels = SIZE.matcher(size);
        view = requireNonNullElse(askedView, View.TILES);
        if (!name.matches(view.isOfOneFrame() ? ".*\\.(png|svg|gif|html?|pdf)" : ".*\\.(png|svg)")) {
            throw arguments.usage(
                    "The output is FILE.png, FILE.svg or, for tiles and objects, FILE.gif, FILE.html or FILE.pdf.");
        } else if (delayMs < 20 || delayMs > 60_000) {
            throw arguments.usage("--delay is from 20 to 60000 ms.");
        } else if (!pixels.matches() || from < 0 || (at != null && at < from)) {
            throw arguments.usage(
                    "--size is WIDTHxHEIGHT, each from 100 to 9999, and --from must be between 0 and --at.");
        } else if (view != View.CHART && (chart != null || clock)) {
            throw arguments.usage("--chart and --clock are for --view chart.");
        } else if (chart != null && stream != null) {
            throw arguments.usage("Give --chart or --stream, not both.");
        }
        OpenRequest request = slides.request(arguments, name);
        arguments.requireReplaceable(
                output,
                arguments.isGiven() ? arguments.spec() : request.sources().get(0));
        var dimension = new Dimension(Integer.parseInt(pixels.group(1)), Integer.parseInt(pixels.group(2)));
        List<AnalysedRun> runs = new ArrayList<>();
        try {
            for (SourceSpec spec : request.sources()) {
                runs.add(AnalysedRun.kept(new Timeline.Budget(Long.MAX_VALUE, mostFrames)));
                load(spec, runs.get(runs.size() - 1), name, request.sources().size() == 1);
            }
            if (slides.isHandout(name) || request.lesson() != null) {
                saveSlides(request, runs, name, dimension);
            } else {
                savePicture(request.sources().get(0), runs.get(0), name, dimension);
            }
        } catch (TemporaryFolderException e) {
            throw new SourceException("Cannot render. " + e.getMessage(), e);
        } catch (IOException e) {
            throw new SourceException("Cannot render to " + output + ": " + FileErrors.reason(e) + ".", e);
        } finally {
            runs.forEach(AnalysedRun::close);
        }
        if (failure != null) {
            throw failure;
        }
        return 0;
    }

    private void saveSlides(OpenRequest request, List<AnalysedRun> runs, String name, Dimension dimension)
            throws SourceException, IOException {
        if (!view.isOfOneFrame() || name.endsWith(".gif")) {
            throw arguments.usage(
                    "A lesson and --steps take --view tiles, objects or graph, and any output but a GIF.");
        }
        List<Slides.Side> sides = new ArrayList<>();
        boolean fits = true;
        for (AnalysedRun run : runs) {
            SourceSpec spec = request.sources().get(sides.size());
            requireSafepoints(run, spec);
            Frame first = run.timeline().reader().read(run.timeline().span().from());
            fits &= first.objects() != null && ObjectView.fitsWhole(first.objects()) && !spec.asksForTiles();
            sides.add(new Slides.Side(spec.heading(), run, options(run.run(), first)));
        }
        List<Slides.Step> all = Slides.stepsOf(sides);
        List<Slides.Step> steps = slides.chosen(all, arguments).stream()
                .filter(step -> step.number() >= from && (at == null || step.number() <= at))
                .toList();
        if (steps.isEmpty() || (at != null && at >= all.size())) {
            throw arguments.usage("There are the steps 0 to " + (all.size() - 1) + ".");
        }
        View shown = askedView == null && fits ? View.OBJECTS : view;
        var made = new Slides(
                request.lesson() == null ? sides.get(0).heading() : request.title(),
                request.lesson() == null ? "" : request.lesson().whatToWatch(),
                sides,
                steps,
                new Slides.Look(Slides.View.valueOf(shown.name()), !slides.noTitle, !slides.noCode, dimension, 1));
        if (slides.isHandout(name)) {
            made.save(output, Progress.IGNORED);
        } else {
            made.pictures().get(steps.size() - 1).save(output, Progress.IGNORED);
        }
    }

    private void savePicture(SourceSpec spec, AnalysedRun run, String name, Dimension dimension)
            throws SourceException, IOException {
        Timeline frames = run.timeline();
        String title = slides.noTitle ? "" : spec.heading();
        if (clock && !new ClockTime(frames.index()).isKnown()) {
            throw new SourceException(spec.title() + " does not give the clock time, so --clock cannot be used.");
        } else if (view == View.ALLOCATIONS && run.reports().allocationSites().isEmpty()) {
            throw new SourceException(spec.title() + " has no allocating stacks. A flight recording has them.");
        } else if (view == View.ALLOCATIONS) {
            flames(new Pictures(title, run, ViewOptions.plain(theme), dimension, 1))
                    .save(output, Progress.IGNORED);
            return;
        } else if (chart == Chart.PAUSES
                && frames.span().size() == 0
                && frames.index().stallTable().span().size() > 0) {
            var pictures = new Pictures(title, run, ViewOptions.opening(frames.run(), theme), dimension, 1);
            pictures.chart(new Plot.Pauses(), null, frames.span(), timeBase()).save(output, Progress.IGNORED);
            return;
        }
        Span range = rangeIn(run, spec);
        Frame stored = frames.reader().read(range.to() - 1);
        Frame frame = hasStreamsAskedFor(stored) ? stored : run.withDerivedStreams(stored);
        if (view.needsObjects()) {
            arguments.requireObjects(Optional.of(frame));
        }
        var pictures = new Pictures(title, run, options(frames.run(), frame), dimension, 1);
        if (name.endsWith(".gif")) {
            pictures.saveAnimation(range, Duration.ofMillis(delayMs), frameView(pictures), output, Progress.IGNORED);
        } else {
            paint(pictures, frame, range).save(output, Progress.IGNORED);
        }
    }

    private void load(SourceSpec spec, AnalysedRun run, String name, boolean isAlone)
            throws SourceException, IOException {
        boolean oneFrame = at != null && !slides.isHandout(name) && view == View.TILES && !name.endsWith(".gif");
        Optional<Recording> indexed =
                oneFrame && spec instanceof SourceSpec.File file ? Recording.open(file.path()) : Optional.empty();
        if (indexed.isPresent()) {
            run.beginInPlace(indexed.get());
            run.warnings().forEach(warning -> terminal.error("warning: " + WarningText.of(warning)));
            return;
        }
        Source source = view.needsObjects() ? arguments.openForObjects(spec) : arguments.open(spec);
        source.askForObjects(view.needsObjects());
        long byDefault = source.control().isPresent() ? from + SourceArguments.LIVE_SAFEPOINTS : Long.MAX_VALUE;
        long wanted = at == null || !isAlone ? byDefault : at + 1L;
        var runner = new SourceRunner(source, arguments.count(wanted), terminal, true, run);
        try {
            runner.readAll();
        } catch (SourceException e) {
            // Paint the heap even if the source failed, since the picture shows the cause.
            if (run.lastFrameWithObjects().isEmpty()) {
                throw e;
            }
            failure = e;
        }
        run.timeline()
                .dropped()
                .ifPresent(warning -> terminal.error(
                        "warning: " + WarningText.of(warning) + " --at N paints the safepoints up to N."));
    }

    /** A runtime need not list its objects at every safepoint. */
    private int lastOf(AnalysedRun run) {
        return run.lastFrameWithObjects()
                .filter(frame -> view.needsObjects() && frame.objects() instanceof RuntimeHeap)
                .map(frame -> run.timeline()
                        .index()
                        .frames()
                        .positionOf(frame.safepoint().index()))
                .orElse(run.timeline().span().to() - 1);
    }

    private Span rangeIn(AnalysedRun run, SourceSpec spec) throws SourceException {
        Span kept = run.timeline().span();
        int last = at == null ? lastOf(run) : at;
        requireSafepoints(run, spec);
        if (!kept.has(last) || from > last) {
            throw arguments.usage(spec.title() + " has the safepoints " + kept.from() + " to " + (kept.to() - 1) + ".");
        }
        return new Span(Math.max(kept.from(), from), last + 1);
    }

    private static void requireSafepoints(AnalysedRun run, SourceSpec spec) throws SourceException {
        if (run.timeline().span().size() == 0) {
            throw new SourceException(spec.title() + " has no safepoints, so there is nothing to paint.");
        }
    }

    private ViewOptions options(Run run, Frame frame) {
        List<SpaceLayout> spaces = frame.layouts();
        ViewOptions options = ViewOptions.opening(run, theme).withClassic(classic);
        if (space != null) {
            List<String> names = spaces.stream().map(SpaceLayout::name).toList();
            spaces = List.of(spaces.get(names.indexOf(named("space", space, names))));
            options = options.withOnly(spaces.get(0).id());
        }
        List<String> streams = streamsOf(spaces);
        if (stream != null) {
            options = options.showing(spaces, named("stream", stream, streams)).filling(spaces, null);
        }
        return fill == null ? options : options.filling(spaces, named("stream", fill, streams));
    }

    private boolean hasStreamsAskedFor(Frame frame) {
        return Stream.of(stream, fill)
                .filter(Objects::nonNull)
                .allMatch(
                        wanted -> streamsOf(frame.layouts()).stream().anyMatch(name -> name.equalsIgnoreCase(wanted)));
    }

    private static List<String> streamsOf(List<SpaceLayout> spaces) {
        return spaces.stream()
                .flatMap(layout -> layout.streams().stream())
                .map(StreamLayout::name)
                .distinct()
                .toList();
    }

    private Picture paint(Pictures pictures, Frame frame, Span range) {
        return switch (view) {
            case TILES, OBJECTS, GRAPH -> frameView(pictures).apply(frame, null);
            case HISTORY -> pictures.history(pictures.options().leadingSpace(frame, stream), range, Progress.IGNORED);
            case HOLDERS ->
                pictures.icicle(
                        HolderBlocks.of(pictures.run().analysisOf(requireNonNull(frame.objects())), pictures.options()),
                        List.of());
            case ALLOCATIONS -> flames(pictures);
            case CHART -> pictures.chart(plot(pictures.run(), frame, pictures.options()), frame, range, timeBase());
        };
    }

    private Picture flames(Pictures pictures) {
        return pictures.icicle(StackBlocks.of(pictures.run().reports().allocationSites(), theme), List.of());
    }

    private Pictures.OfFrame frameView(Pictures pictures) {
        return view == View.TILES
                ? pictures::heap
                : pictures.objects(view == View.GRAPH, OptionalLong.empty(), 0, !slides.noCode);
    }

    private Plot plot(AnalysedRun run, Frame frame, ViewOptions options) {
        if (stream != null) {
            return Plot.Summaries.named(frame, options, stream);
        }
        return switch (requireNonNullElse(chart, Chart.USED)) {
            case USED -> new Plot.HeapUsed();
            case OVERVIEW -> new Plot.Overview(null);
            case AFTER -> new Plot.UsedAfter();
            case PAUSES -> new Plot.Pauses();
            case OVERHEAD -> new Plot.Overhead();
            case RATES -> new Plot.Rates();
            case LIVE -> new Plot.LiveSet();
            case METASPACE -> new Plot.Metaspace();
            case MEMORY -> new Plot.WholeProcess(run.processSamples(), true);
        };
    }

    private TimeBase timeBase() {
        return clock ? TimeBase.CLOCK : TimeBase.UPTIME;
    }

    private String named(String what, String wanted, List<String> names) {
        return names.stream()
                .filter(name -> name.equalsIgnoreCase(wanted))
                .min(Comparator.comparing(name -> !name.equals(wanted)))
                .orElseThrow(() -> arguments.usage("There is no " + what + " '" + wanted + "'. Choose from: "
                        + Printable.line(String.join(", ", names)) + "."));
    }
}
