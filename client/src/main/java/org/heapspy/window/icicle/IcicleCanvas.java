package org.heapspy.window.icicle;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.heapspy.icicle.Blocks;
import org.heapspy.icicle.Icicle;
import org.heapspy.observe.Computed;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Property;
import org.heapspy.paint.Theme;
import org.heapspy.session.ViewState;
import org.heapspy.window.kit.PaintedComponent;
import org.jspecify.annotations.Nullable;

/** An icicle chart. A click selects a block, a double click zooms in to it, and the wheel scrolls through rows that do not fit. */
public final class IcicleCanvas extends PaintedComponent {
    private static final long serialVersionUID = 1;

    private final transient ViewState viewState;
    private final transient Supplier<Optional<Blocks>> blocks;
    private final transient Supplier<List<Object>> selected;
    private final transient Supplier<String> whyNone;
    private final transient Property<Integer> scrolled = new Property<>(0);
    private final transient Computed<Optional<Icicle>> icicle = new Computed<>(this::layOut);

    IcicleCanvas(
            ViewState viewState,
            Supplier<Optional<Blocks>> blocks,
            Supplier<List<Object>> selected,
            Consumer<Icicle.Box> clicked,
            Supplier<String> whyNone) {
        super("Icicle");
        this.viewState = viewState;
        this.blocks = blocks;
        this.selected = selected;
        this.whyNone = whyNone;
        setFocusable(true);
        setToolTipText("");
        listen(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                requestFocusInWindow();
                boxAt(event.getPoint()).ifPresent(box -> {
                    if (event.getClickCount() == 2) {
                        scrolled.set(0);
                        viewState.zoomTo(box.keys());
                    } else {
                        clicked.accept(box);
                    }
                });
            }
        });
        addMouseWheelListener(event -> scroll(event.getWheelRotation()));
    }

    public Optional<Icicle> icicle() {
        return icicle.get();
    }

    @Override
    public @Nullable String getToolTipText(MouseEvent event) {
        return boxAt(event.getPoint())
                .map(box -> box.block().label() + " · "
                        + box.block().sizeText(blocks.get().orElseThrow().root().bytes()))
                .orElse(null);
    }

    @Override
    protected void draw(Graphics2D g) {
        Theme theme = viewState.theme();
        fillBackground(g, theme.canvas);
        g.setColor(new Color(theme.quiet));
        icicle().ifPresentOrElse(
                        chart -> chart.paint(g, theme, Inputs.read(selected)),
                        () -> g.drawString(Inputs.read(whyNone), UIScale.scale(4), UIScale.scale(20)));
    }

    private void scroll(int notches) {
        icicle().ifPresent(chart -> scrolled.set(Math.max(
                0,
                Math.min(
                        chart.hiddenRows(),
                        scrolled.get() + (blocks.get().orElseThrow().rises() ? -notches : notches)))));
    }

    private Optional<Icicle.Box> boxAt(Point point) {
        return icicle().flatMap(chart -> chart.at(point));
    }

    private Optional<Icicle> layOut() {
        return blocks.get()
                .map(all -> new Icicle(all, viewState.zoom(), scrolled.get(), getSize(), getFontMetrics(getFont())));
    }
}
