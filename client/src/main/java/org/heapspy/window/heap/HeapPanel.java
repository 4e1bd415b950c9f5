package org.heapspy.window.heap;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Cursor;
import java.awt.Dimension;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.swing.JLabel;
import javax.swing.SwingConstants;
import javax.swing.SwingUtilities;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.paint.SpaceHeights;
import org.heapspy.paint.TileGrid;
import org.heapspy.session.Selection;
import org.heapspy.session.Session;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.ScrollingColumn;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** Every space that has tiles, one above the other, sharing the height. */
public final class HeapPanel extends ScrollingColumn implements View {
    private static final long serialVersionUID = 1;
    private static final int LEAST_TILES_HEIGHT = 18;
    private static final int LEGIBLE_TILE = 8;
    private static final int MOST_LEGIBLE_ROWS = 8;

    private final transient Session session;
    private final transient HeapLayout arrangement;
    private final transient Map<Integer, SpacePanel> panels = new TreeMap<>();
    private final transient Watch shape = new Watch();
    private final transient Watch selected = new Watch();
    private final JLabel note = Widgets.quiet(Widgets.label("Heap note"));

    public HeapPanel(Session session, HeapLayout arrangement) {
        super(null);
        this.session = session;
        this.arrangement = arrangement;
        Widgets.onCanvas(Widgets.named("Heap", this));
        setFocusable(true);
        add(note);
    }

    @Override
    public void refresh() {
        List<Space> spaces = session.frame().map(session.choices()::visible).orElse(List.of());
        for (int id : List.copyOf(panels.keySet())) {
            if (spaces.stream().noneMatch(space -> space.id() == id)) {
                remove(panels.remove(id));
            }
        }
        spaces.forEach(space ->
                panels.computeIfAbsent(space.id(), id -> newPanel(space)).show(space));
        note.setText(noteText());
        if (shape.changed(
                spaces.stream().map(space -> List.of(space.id(), space.tiles())).toList(),
                Set.copyOf(arrangement.collapsed),
                Map.copyOf(arrangement.heights),
                arrangement.zoom.largestFitted(),
                getPreferredSize())) {
            revalidate();
            repaint();
        }
        Selection.Tile tile = session.selection().tile();
        if (selected.changed(tile) && tile != null && panels.containsKey(tile.spaceId())) {
            panels.get(tile.spaceId()).canvas.reveal(tile.index());
        }
    }

    /** Zooms around the selected tile, or else the top of each space. */
    public void zoom(boolean in) {
        Selection.Tile tile = session.selection().tile();
        SpacePanel panel = tile == null ? null : panels.get(tile.spaceId());
        zoom(
                in,
                panel == null ? null : panel.canvas,
                tile == null ? 0 : tile.index(),
                panel == null ? 0 : panel.canvas.getHeight() / 2);
    }

    /** Moves the selection, on into the next space at an end. With nothing selected, selects the first tile in view. */
    public void moveSelection(int columns, int rows) {
        List<TileCanvas> canvases = open().stream().map(panel -> panel.canvas).toList();
        Selection.Tile tile = session.selection().tile();
        int at = tile == null
                ? -1
                : canvases.stream().map(canvas -> canvas.space().id()).toList().indexOf(tile.spaceId());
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

    /** Tiles shrink to keep every space in view. Once the spaces must scroll anyway, their tiles may as well be legible. */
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
        int[] heights = heightsOf(open, getHeight() - fixedHeight());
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
        if (!open.isEmpty()
                && open.stream()
                        .allMatch(panel -> arrangement.heights.containsKey(
                                panel.canvas.space().id()))) {
            int[] wanted = open.stream()
                    .mapToInt(panel -> arrangement.heights.getOrDefault(
                            panel.canvas.space().id(), 0))
                    .toArray();
            double scale = (double) Math.max(0, room - least * wanted.length)
                    / Math.max(1, Arrays.stream(wanted).sum());
            return Arrays.stream(wanted)
                    .map(height -> least + (int) (height * scale))
                    .toArray();
        }
        int[] tiles =
                open.stream().mapToInt(panel -> panel.canvas.space().tiles()).toArray();
        return SpaceHeights.share(
                tiles, getWidth() - 2 * SpacePanel.margin(), room, least, arrangement.zoom.largestFitted());
    }

    private int legibleHeight(SpacePanel panel) {
        int rows = TileGrid.sized(
                        panel.canvas.space().tiles(), getWidth() - 2 * SpacePanel.margin(), UIScale.scale(LEGIBLE_TILE))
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
                .filter(panel ->
                        !arrangement.collapsed.contains(panel.canvas.space().id()))
                .toList();
    }

    private String noteText() {
        Frame frame = session.frame().orElse(null);
        if (frame != null) {
            String empty = frame.spaces().stream()
                    .filter(space -> space.tiles() == 0)
                    .map(space -> Printable.line(space.layout().name()))
                    .collect(Collectors.joining(", "));
            return empty.isEmpty() ? "" : "No tiles at this safepoint: " + empty;
        } else if (session.cursor().isAtDamage()) {
            return "This safepoint is damaged in the recording. Move the cursor to another.";
        } else if (session.timeline().span().size() > 0) {
            return "";
        }
        return switch (session.sourceReader().state()) {
            case PAUSED -> "Paused before the first safepoint. Press → to step to it, or Space to run.";
            case ENDED -> "The source ended before its first safepoint. Open another from the File menu.";
            default -> "Waiting for the first safepoint. The heap appears when the VM reaches one.";
        };
    }

    private SpacePanel newPanel(Space space) {
        var panel = new SpacePanel(session, arrangement, space);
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
        var drag = new HeaderDrag(panel);
        panel.header.addMouseListener(drag);
        panel.header.addMouseMotionListener(drag);
        add(panel, (int) panels.keySet().stream().filter(id -> id < space.id()).count());
        return panel;
    }

    private void zoom(boolean in, @Nullable TileCanvas focus, int tile, int y) {
        List<TileCanvas> canvases = open().stream().map(panel -> panel.canvas).toList();
        if (!in || !canvases.stream().allMatch(TileCanvas::isAtLargest)) {
            arrangement.zoom.multiply(in ? Zoom.STEP : 1 / Zoom.STEP);
            canvases.forEach(canvas ->
                    canvas.anchor(canvas == focus ? tile : canvas.inView().from(), canvas == focus ? y : 0));
            repaint();
        }
    }

    private void select(TileCanvas canvas, int tile) {
        session.selection().select(new Selection.Tile(canvas.space().id(), tile));
    }

    /** Dragging a header trades height between its space and the one above. */
    private final class HeaderDrag extends MouseAdapter {
        private final SpacePanel panel;
        private int lastY;

        HeaderDrag(SpacePanel panel) {
            this.panel = panel;
        }

        @Override
        public void mouseEntered(MouseEvent event) {
            panel.header.setCursor(
                    open().indexOf(panel) > 0 ? Cursor.getPredefinedCursor(Cursor.N_RESIZE_CURSOR) : null);
            Arrays.stream(panel.header.getComponents())
                    .filter(part -> !(part instanceof JLabel))
                    .forEach(part -> part.setCursor(Cursor.getDefaultCursor()));
        }

        @Override
        public void mousePressed(MouseEvent event) {
            lastY = event.getYOnScreen();
            open().forEach(each -> arrangement.heights.put(
                    each.canvas.space().id(),
                    Math.max(0, each.canvas.getHeight() - UIScale.scale(LEAST_TILES_HEIGHT))));
        }

        @Override
        public void mouseDragged(MouseEvent event) {
            int at = open().indexOf(panel);
            if (at > 0) {
                int above = open().get(at - 1).canvas.space().id();
                int own = panel.canvas.space().id();
                int moved = Math.max(
                        -arrangement.heights.getOrDefault(above, 0),
                        Math.min(arrangement.heights.getOrDefault(own, 0), event.getYOnScreen() - lastY));
                arrangement.heights.merge(above, moved, Integer::sum);
                arrangement.heights.merge(own, -moved, Integer::sum);
                lastY += moved;
            }
        }
    }
}
