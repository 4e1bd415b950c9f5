package org.heapspy.window.heap;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.swing.JLabel;
import javax.swing.SwingConstants;
import javax.swing.SwingUtilities;
import org.heapspy.model.Space;
import org.heapspy.model.StreamLayout;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Update;
import org.heapspy.paint.SpaceHeights;
import org.heapspy.paint.TileGrid;
import org.heapspy.session.Breakpoints;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.SourceState;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.window.kit.BreakpointMaker;
import org.heapspy.window.kit.FocusRing;
import org.heapspy.window.kit.ScrollingColumn;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** Stacks the spaces that have tiles, and divides the height among them. */
public final class HeapPanel extends ScrollingColumn implements View {
    private static final long serialVersionUID = 1;
    static final int LEAST_TILES_HEIGHT = 18;
    private static final int LEGIBLE_TILE = 8;
    private static final int MOST_LEGIBLE_ROWS = 8;

    private final transient HeapNote heapNote;

    private final transient TimelineCursor cursor;
    private final transient Selection selection;
    private final transient ObjectSelection objects;
    private final transient ViewState viewState;
    private final transient Tasks tasks;
    private final transient FocusRing focusRing = new FocusRing(this);
    private final transient Breakpoints breakpoints;
    private final transient BreakpointMaker breakpointMaker;
    private final transient HeapLayout heapLayout;
    private final transient Map<Integer, SpacePanel> panels = new TreeMap<>();
    private final transient Inputs heightInputs = new Inputs();
    private final transient Update sizeUpdate = Update.onChange(this::getPreferredSize, size -> layOutAgain());
    private final transient Update selectionUpdate =
            Update.onChange(this::selectedTile, tile -> tile.ifPresent(this::reveal));
    private final JLabel note = Widgets.quiet(Widgets.label("Heap note"));

    public HeapPanel(
            SourceState source,
            RunData runData,
            TimelineCursor cursor,
            Selection selection,
            ViewState viewState,
            Breakpoints breakpoints,
            BreakpointMaker breakpointMaker,
            HeapLayout heapLayout,
            ObjectSelection objects,
            Tasks tasks) {
        super(null);
        this.objects = objects;
        this.tasks = tasks;
        heapNote = new HeapNote(source, runData, cursor);
        this.cursor = cursor;
        this.selection = selection;
        this.viewState = viewState;
        this.breakpoints = breakpoints;
        this.breakpointMaker = breakpointMaker;
        this.heapLayout = heapLayout;
        heapLayout.zoom.stopSharing();
        Widgets.onCanvas(Widgets.named("Heap", this));
        setFocusable(true);
        add(note);
    }

    @Override
    public void refresh() {
        List<Space> spaces = cursor.frame().map(viewState.options()::visible).orElse(List.of());
        for (int id : List.copyOf(panels.keySet())) {
            if (spaces.stream().noneMatch(space -> space.id() == id)) {
                remove(panels.remove(id));
                layOutAgain();
            }
        }
        spaces.forEach(space ->
                panels.computeIfAbsent(space.id(), id -> newPanel(space)).show(space));
        note.setText(heapNote.text());
        sizeUpdate.refresh();
        if (heightInputs.takeChange()) {
            layOutAgain();
        }
        selectionUpdate.refresh();
    }

    /** Scales two heaps so that a byte has the same area in both. If a tile's bytes are unknown, tiles get the same area. */
    public static void shareScale(HeapPanel one, HeapPanel other) {
        double ratio = one.tileBytes() > 0 && other.tileBytes() > 0
                ? Math.sqrt((double) one.tileBytes() / other.tileBytes())
                : 1;
        double side = Math.min(Math.floor(one.sideAlone()), Math.floor(other.sideAlone()) * ratio);
        one.heapLayout.zoom.shareWith(other.heapLayout.zoom, (int) Math.max(1, Math.round(side)));
        other.heapLayout.zoom.shareWith(one.heapLayout.zoom, (int) Math.max(1, Math.round(side / ratio)));
    }

    private double sideAlone() {
        int[] tiles = isShowing()
                ? open().stream().mapToInt(panel -> panel.canvas.tiles()).toArray()
                : new int[0];
        return SpaceHeights.side(
                tiles,
                getWidth() - 2 * SpacePanel.margin(),
                getHeight() - fixedHeight(),
                UIScale.scale(LEAST_TILES_HEIGHT),
                heapLayout.zoom.largestAlone());
    }

    /** The bytes in a tile, or 0 if no stream counts bytes. */
    private int tileBytes() {
        return panels.values().stream()
                .flatMap(panel -> panel.canvas.space().layout().streams().stream())
                .filter(StreamLayout::countsBytes)
                .mapToInt(StreamLayout::max)
                .findFirst()
                .orElse(0);
    }

    @Override
    protected void paintChildren(Graphics g) {
        super.paintChildren(g);
        focusRing.paint(g);
    }

    private void layOutAgain() {
        revalidate();
        repaint();
    }

    private Optional<Selection.Tile> selectedTile() {
        return Optional.ofNullable(selection.tile());
    }

    private void reveal(Selection.Tile tile) {
        Optional.ofNullable(panels.get(tile.spaceId())).ifPresent(panel -> panel.canvas.reveal(tile.index()));
    }

    /** Zooms around the selected tile, or else the top of each space. */
    public void zoom(boolean in) {
        Selection.Tile tile = selection.tile();
        SpacePanel panel = tile == null ? null : panels.get(tile.spaceId());
        zoom(
                in,
                panel == null ? null : panel.canvas,
                tile == null ? 0 : tile.index(),
                panel == null ? 0 : panel.canvas.getHeight() / 2);
    }

    /** Moves the selection, crossing into the adjacent space at either end. With no selection, selects the first visible tile. */
    public void moveSelection(int columns, int rows) {
        List<TileCanvas> canvases = open().stream().map(panel -> panel.canvas).toList();
        Selection.Tile tile = selection.tile();
        int at = tile == null
                ? -1
                : canvases.stream().map(canvas -> canvas.spaceId()).toList().indexOf(tile.spaceId());
        if (tile == null || at < 0) {
            canvases.stream()
                    .findFirst()
                    .ifPresent(canvas -> select(canvas, canvas.inView().from()));
            return;
        }
        int target = tile.index() + columns + rows * canvases.get(at).grid().tilesPerRow();
        if (target >= 0 && target < canvases.get(at).space().tiles()) {
            select(canvases.get(at), target);
        } else if (target < 0 && at > 0) {
            select(canvases.get(at - 1), canvases.get(at - 1).space().tiles() - 1);
        } else if (target >= 0 && at + 1 < canvases.size()) {
            select(canvases.get(at + 1), 0);
        }
    }

    /** Tiles normally shrink until every space fits. If the spaces must scroll even so, asks for room for legible tiles. */
    @Override
    public Dimension getPreferredSize() {
        int least = fixedHeight() + open().size() * UIScale.scale(LEAST_TILES_HEIGHT);
        boolean scrolls = getParent() != null && getParent().getHeight() < least;
        return new Dimension(
                0,
                scrolls
                        ? fixedHeight()
                                + open().stream().mapToInt(this::legibleHeight).sum()
                        : least);
    }

    @Override
    public void doLayout() {
        List<SpacePanel> open = open();
        int room = getHeight() - fixedHeight();
        int[] heights = heightInputs.recordValue(() -> heightsOf(open(), room));
        int y = 0;
        for (SpacePanel panel : panels.values()) {
            panel.setBounds(
                    0,
                    y,
                    getWidth(),
                    panel.headerHeight(getWidth()) + (open.contains(panel) ? heights[open.indexOf(panel)] : 0));
            panel.doLayout();
            y += panel.getHeight();
        }
        note.setHorizontalAlignment(panels.isEmpty() ? SwingConstants.CENTER : SwingConstants.LEADING);
        note.setBounds(
                SpacePanel.margin(),
                y,
                getWidth() - 2 * SpacePanel.margin(),
                panels.isEmpty() ? getHeight() : noteHeight());
    }

    private int[] heightsOf(List<SpacePanel> open, int room) {
        int least = UIScale.scale(LEAST_TILES_HEIGHT);
        if (!open.isEmpty() && open.stream().allMatch(panel -> heapLayout.hasHeight(panel.canvas.spaceId()))) {
            int[] wanted = open.stream()
                    .mapToInt(panel -> heapLayout.height(panel.canvas.spaceId()))
                    .toArray();
            double scale = (double) Math.max(0, room - least * wanted.length)
                    / Math.max(1, Arrays.stream(wanted).sum());
            return Arrays.stream(wanted)
                    .map(height -> least + (int) (height * scale))
                    .toArray();
        }
        int[] tiles = open.stream().mapToInt(panel -> panel.canvas.tiles()).toArray();
        return SpaceHeights.share(
                tiles, getWidth() - 2 * SpacePanel.margin(), room, least, heapLayout.zoom.largestFitted());
    }

    private int legibleHeight(SpacePanel panel) {
        int rows = TileGrid.sized(
                        panel.canvas.tiles(), getWidth() - 2 * SpacePanel.margin(), UIScale.scale(LEGIBLE_TILE))
                .rows();
        return UIScale.scale(Math.max(LEAST_TILES_HEIGHT, LEGIBLE_TILE * Math.min(MOST_LEGIBLE_ROWS, rows)));
    }

    private int fixedHeight() {
        return panels.values().stream()
                        .mapToInt(panel -> panel.headerHeight(getWidth()))
                        .sum()
                + noteHeight();
    }

    private int noteHeight() {
        return UIScale.scale(note.getText().isEmpty() ? 6 : 24);
    }

    private List<SpacePanel> open() {
        return panels.values().stream()
                .filter(panel -> !heapLayout.isCollapsed(panel.canvas.spaceId()))
                .toList();
    }

    private SpacePanel newPanel(Space space) {
        var panel = new SpacePanel(selection, viewState, breakpoints, breakpointMaker, heapLayout, tasks, space);
        panel.canvas.addMouseWheelListener(event -> {
            if (event.isControlDown() || event.isMetaDown()) {
                if (event.getWheelRotation() != 0) {
                    zoom(
                            event.getWheelRotation() < 0,
                            panel.canvas,
                            panel.canvas.nearestTile(event.getPoint()),
                            event.getY());
                }
            } else if (!panel.canvas.scroll(event.getWheelRotation())) {
                getParent()
                        .getParent()
                        .dispatchEvent(SwingUtilities.convertMouseEvent(
                                panel.canvas, event, getParent().getParent()));
            }
        });
        panel.canvas.addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent event) {
                if (event.getClickCount() == 2) {
                    selectedTile().ifPresent(objects::open);
                }
            }
        });
        var drag = new HeaderDrag(panel, this::open, heapLayout);
        panel.header.addMouseListener(drag);
        panel.header.addMouseMotionListener(drag);
        add(panel, (int) panels.keySet().stream().filter(id -> id < space.id()).count());
        layOutAgain();
        return panel;
    }

    private void zoom(boolean in, @Nullable TileCanvas focus, int tile, int y) {
        List<TileCanvas> canvases = open().stream().map(panel -> panel.canvas).toList();
        if (!in || !canvases.stream().allMatch(TileCanvas::isAtLargest)) {
            double step = in ? Zoom.STEP : 1 / Zoom.STEP;
            List<TileGrid> before = canvases.stream().map(TileCanvas::grid).toList();
            heapLayout.zoom.multiply(step);
            // When tiles are about one pixel wide, rounding can cancel a step, so take another.
            if (canvases.stream().map(TileCanvas::grid).toList().equals(before)) {
                heapLayout.zoom.multiply(step);
            }
            canvases.forEach(canvas ->
                    canvas.anchor(canvas == focus ? tile : canvas.inView().from(), canvas == focus ? y : 0));
            repaint();
        } else if (!canvases.isEmpty()) {
            objects.open(new Selection.Tile((focus == null ? canvases.get(0) : focus).spaceId(), tile));
        }
    }

    private void select(TileCanvas canvas, int tile) {
        selection.select(new Selection.Tile(canvas.spaceId(), tile));
    }
}
