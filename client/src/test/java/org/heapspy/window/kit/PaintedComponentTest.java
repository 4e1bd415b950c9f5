package org.heapspy.window.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.util.concurrent.atomic.AtomicInteger;
import javax.swing.JPanel;
import org.assertj.swing.edt.GuiActionRunner;
import org.heapspy.observe.Property;
import org.junit.jupiter.api.Test;

class PaintedComponentTest {
    private final Property<Integer> colour = new Property<>(0xff0000);
    private final AtomicInteger repaints = new AtomicInteger();

    @Test
    void isRepaintedOnceWhenAValueThatItDrewHasChanged() {
        GuiActionRunner.execute(() -> {
            var swatch = new Swatch();
            var parent = new JPanel();
            parent.add(swatch);
            paint(swatch, 10);
            PaintedComponent.repaintChanged(parent);
            assertThat(repaints).hasValue(0);

            colour.set(0x00ff00);
            PaintedComponent.repaintChanged(parent);
            PaintedComponent.repaintChanged(parent);
            assertThat(repaints).hasValue(1);
        });
    }

    @Test
    void paintingAPartAfterAChangeAsksForTheRest() {
        GuiActionRunner.execute(() -> {
            var swatch = new Swatch();
            paint(swatch, 10);
            colour.set(0x00ff00);
            paint(swatch, 5);
            assertThat(repaints).hasValue(1);
            colour.set(0x0000ff);
            paint(swatch, 10);
            assertThat(repaints).hasValue(1);
        });
    }

    private static void paint(Swatch swatch, int width) {
        Graphics2D g = new BufferedImage(10, 10, BufferedImage.TYPE_INT_RGB).createGraphics();
        g.setClip(0, 0, width, 10);
        swatch.paintComponent(g);
    }

    private final class Swatch extends PaintedComponent {
        private static final long serialVersionUID = 1;

        Swatch() {
            super("Swatch");
            setSize(10, 10);
            repaints.set(0);
        }

        @Override
        public void repaint() {
            repaints.incrementAndGet();
        }

        @Override
        protected void draw(Graphics2D g) {
            g.setColor(new Color(colour.get()));
            g.fillRect(0, 0, getWidth(), getHeight());
        }
    }
}
