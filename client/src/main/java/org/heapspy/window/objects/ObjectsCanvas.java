package org.heapspy.window.objects;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.heapspy.analysis.conditions.Watch;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.Bytes;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Corruption;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.objects.GraphLayout;
import org.heapspy.objects.ObjectView;
import org.heapspy.objects.ObjectsPicture;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.Theme;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.MainPicture;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.RunData;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.text.ObjectText;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.PaintedComponent;
import org.heapspy.window.kit.View;
import org.jspecify.annotations.Nullable;

/**
 * Shows objects and arrows, which are laid out in the background. Each picture is animated into the next, and the
 * animation is shortened when pictures come quickly.
 */
public final class ObjectsCanvas extends PaintedComponent implements View {
    private static final long serialVersionUID = 1;
    private static final long LONGEST_ANIMATION_NANOS = 380_000_000;
    private static final int OBJECTS_A_NOTCH = 8;
    private static final double LEAST_ZOOM = 0.8;

    private final transient RunData runData;
    private final transient TimelineCursor cursor;
    private final transient TimelineCursor otherCursor;
    private final transient ObjectSelection objects;
    private final transient ViewState viewState;
    private final boolean presenting;
    private final transient GraphLayout places = new GraphLayout();
    private final transient BackgroundWorker<LaidOut> worker;
    private final transient Update pictureUpdate = new Update(this::requestPicture);
    private final transient Property<Optional<Animation>> animation = new Property<>(Optional.empty());

    @NotAnInput
    private long followedAddress = -1;

    private record Animation(ObjectsPicture from, ObjectsPicture to, long startNanos, long nanos) {
        double share() {
            return Math.min(1, (double) (System.nanoTime() - startNanos) / Math.max(1, nanos));
        }
    }

    /** {@code scrolled} means that the picture now starts at the selected object, which was out of view. */
    private record LaidOut(ObjectsPicture picture, long selectedAddress, boolean scrolled) {}

    public ObjectsCanvas(
            RunData runData,
            TimelineCursor cursor,
            TimelineCursor otherCursor,
            ObjectSelection objects,
            ViewState viewState,
            Tasks tasks,
            boolean presenting) {
        super("Objects");
        this.presenting = presenting;
        this.runData = runData;
        this.cursor = cursor;
        this.otherCursor = otherCursor;
        this.objects = objects;
        this.viewState = viewState;
        worker = tasks.worker("objects", this::show);
        setFocusable(true);
        setToolTipText("");
        var mouse = new Mouse();
        listen(mouse);
        addMouseWheelListener(mouse);
    }

    public Optional<ObjectsPicture> picture() {
        return animation.get().map(Animation::to);
    }

    @Override
    public void refresh() {
        if (!objects.hasObjects()) {
            // Otherwise the old picture would briefly reappear at the next safepoint that has objects.
            animation.set(Optional.empty());
        }
        pictureUpdate.refresh();
    }

    /** Moves the selection by a number of objects, in reading order. */
    public void moveSelection(int by) {
        picture().filter(shown -> !shown.objects().isEmpty()).ifPresent(shown -> {
            List<Integer> order = shown.objects();
            int at = order.indexOf(selectedIn(shown.snapshot(), objects.identity()));
            objects.select(shown.snapshot(), order.get(at < 0 ? 0 : Math.floorMod(at + by, order.size())));
        });
    }

    /** During a lesson's prediction, toggles whether the selected object is picked as a survivor. */
    public void pickSelected() {
        objects.snapshot()
                .ifPresent(heap -> IntStream.of(selectedIn(heap, objects.identity()))
                        .filter(object -> object != ObjectGraph.NONE)
                        .forEach(object -> objects.togglePick(heap, object)));
    }

    @Override
    public @Nullable String getToolTipText(MouseEvent event) {
        ObjectsPicture shown = picture().orElse(null);
        if (shown == null) {
            return null;
        }
        ObjectGraph graph = shown.snapshot().graph();
        return shown.objectAt(event.getPoint()).stream()
                .mapToObj(object -> ObjectText.title(shown.snapshot(), object) + " · "
                        + Printable.line(graph.className(graph.classOf(object))) + " · "
                        + Bytes.text(graph.bytes(object)) + " at " + ObjectText.address(graph.address(object)))
                .findFirst()
                .orElse(shown.answer().isEmpty() || event.getY() < getHeight() * 0.9 ? null : shown.answer());
    }

    @Override
    protected void draw(Graphics2D g) {
        Theme theme = viewState.theme();
        fillBackground(g, theme.canvas);
        g.setColor(new Color(theme.quiet));
        animation
                .get()
                .filter(shown -> objects.hasObjects())
                .ifPresentOrElse(
                        shown -> shown.to().paint(g, shown.from(), Inputs.read(shown::share)),
                        () -> g.drawString(
                                objects.hasObjects()
                                        ? "Following the references…"
                                        : objects.frozen().whyNoObjects() + " V shows the tiles.",
                                UIScale.scale(12),
                                UIScale.scale(24)));
    }

    private void requestPicture() {
        HeapAnalysis analysis = objects.analysis().orElse(null);
        boolean fromRoots = viewState.picture() == MainPicture.GRAPH;
        OptionalLong identity = objects.identity();
        long from = objects.from();
        Map<Long, String> picks = objects.picks();
        String root = objects.watched()
                .map(watch -> watch instanceof Watch.OfRoot selected ? selected.name() : null)
                .orElse(null);
        Corruption corruption =
                Inputs.read(() -> cursor.frame().flatMap(runData::corruptionAt)).orElse(null);
        var style = new ObjectView.Style(
                viewState.theme(), viewState.showsGarbage(), true, true, presenting ? 1 : LEAST_ZOOM);
        List<CollectorState.Area> otherSide =
                Inputs.read(() -> otherCursor.frame().map(ObjectView::areasOf).orElse(List.of()));
        Dimension size = getSize();
        if (analysis != null && size.width > 0 && size.height > 0) {
            long followed = followedAddress;
            worker.submit(() -> {
                int selected = selectedIn(analysis.snapshot(), identity);
                long address =
                        selected == ObjectGraph.NONE ? -1 : analysis.graph().address(selected);
                LongFunction<ObjectsPicture> startingAt = start -> new ObjectsPicture(
                        new ObjectView(analysis, fromRoots, selected, start, picks, root, corruption, otherSide, style),
                        places,
                        size,
                        UIScale.scale(1f));
                boolean moved = address != followed && address != -1;
                // Laying out a large graph takes seconds, so skip a layout that cannot contain the selection.
                boolean farOff = moved
                        && !fromRoots
                        && ObjectView.areFarApart(selected, analysis.graph().firstFrom(from));
                ObjectsPicture picture = farOff ? null : startingAt.apply(from);
                return picture == null || (moved && !picture.objects().contains(selected))
                        ? new LaidOut(startingAt.apply(address), address, true)
                        : new LaidOut(picture, address, false);
            });
        }
    }

    private void show(LaidOut laidOut) {
        ObjectsPicture picture = laidOut.picture();
        long now = System.nanoTime();
        Animation last = animation.get().orElse(new Animation(picture, picture, now, 0));
        animation.set(Optional.of(new Animation(
                last.to(), picture, now, Math.min(LONGEST_ANIMATION_NANOS, (now - last.startNanos()) * 3 / 4))));
        getAccessibleContext().setAccessibleDescription(picture.answer());
        if (laidOut.scrolled()) {
            objects.scrollTo(laidOut.selectedAddress());
        }
        followedAddress = laidOut.selectedAddress();
    }

    private static int selectedIn(HeapSnapshot heap, OptionalLong identity) {
        return identity.isPresent() ? heap.find(identity.getAsLong()) : ObjectGraph.NONE;
    }

    private final class Mouse extends MouseAdapter {
        @Override
        public void mousePressed(MouseEvent event) {
            requestFocusInWindow();
            picture()
                    .ifPresent(shown -> shown.objectAt(event.getPoint())
                            .ifPresentOrElse(
                                    object -> {
                                        if (ObjectView.promptOf(shown.snapshot()) == CollectorState.Prompt.PREDICT) {
                                            objects.togglePick(shown.snapshot(), object);
                                        } else {
                                            objects.select(shown.snapshot(), object);
                                        }
                                    },
                                    () -> {
                                        objects.clear();
                                        shown.rootAt(event.getPoint())
                                                .map(Watch.OfRoot::new)
                                                .ifPresent(objects::selectPointer);
                                    }));
        }

        @Override
        public void mouseWheelMoved(MouseWheelEvent event) {
            if (event.isControlDown() && event.getWheelRotation() > 0) {
                viewState.show(MainPicture.TILES);
            } else if (!event.isControlDown()) {
                objects.snapshot()
                        .map(HeapSnapshot::graph)
                        .filter(graph -> graph.size() > 0)
                        .ifPresent(graph -> objects.scrollTo(graph.address(Math.max(
                                0,
                                Math.min(
                                        graph.size() - 1,
                                        graph.firstFrom(objects.from())
                                                + OBJECTS_A_NOTCH * event.getWheelRotation())))));
            }
        }
    }
}
