package org.heapspy.window.kit;

import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Property;
import org.heapspy.paint.Legend;
import org.heapspy.paint.LegendLayout;
import org.heapspy.paint.ViewOptions;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;

/** A legend, whose entries can be clicked. */
public final class LegendView extends PaintedComponent {
    private static final long serialVersionUID = 1;

    private final transient Property<Optional<Legend>> legend = new Property<>(Optional.empty());

    public LegendView(String name, Consumer<Legend.Entry> clicked) {
        super(name);
        setToolTipText("");
        listen(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                layOut(getWidth())
                        .flatMap(layout -> layout.entryAt(event.getPoint()))
                        .ifPresent(clicked);
            }
        });
    }

    public void show(Legend shown) {
        legend.set(Optional.of(shown));
        getAccessibleContext()
                .setAccessibleDescription(
                        shown.entries().stream().map(Legend.Entry::text).collect(Collectors.joining(", ")));
        if (Inputs.peek(() -> !getPreferredSize().equals(getSize()))) {
            revalidate();
        }
    }

    public Dimension sizeWithin(int width) {
        return layOut(width).map(LegendLayout::size).orElseGet(Dimension::new);
    }

    @Override
    public Dimension getPreferredSize() {
        return sizeWithin(Integer.MAX_VALUE);
    }

    @Override
    public Dimension getMinimumSize() {
        return new Dimension(0, getPreferredSize().height);
    }

    /** Gives the full text of a shortened entry, or of the whole legend if it is cut off. */
    @Override
    public @Nullable String getToolTipText(MouseEvent event) {
        if (sizeWithin(getWidth()).height > getHeight()) {
            return Printable.line(getAccessibleContext().getAccessibleDescription());
        }
        return layOut(getWidth())
                .flatMap(layout -> layout.entryAt(event.getPoint()))
                .map(entry -> Printable.line(entry.text())
                        + (entry.kind() == ViewOptions.NONE ? "" : "\nClick to highlight these tiles"))
                .orElse(null);
    }

    @Override
    protected void draw(Graphics2D g) {
        layOut(getWidth()).ifPresent(layout -> layout.paint(g, 0, 0));
    }

    private Optional<LegendLayout> layOut(int width) {
        return legend.get().map(shown -> new LegendLayout(shown, getFontMetrics(getFont()), width));
    }
}
