package org.heapspy.window.classroom;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import javax.swing.UIManager;
import org.heapspy.paint.Paragraph;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.session.Session;
import org.heapspy.sim.NarrationText;
import org.heapspy.window.kit.PaintedComponent;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Watch;

/** What the collector has just done, large enough for a projector. Its height is fixed, so that the heap does not jump. */
public final class CaptionBar extends PaintedComponent implements View {
    private static final long serialVersionUID = 1;
    private static final int MARGIN = 12;

    private final transient Session session;
    private final transient Watch shown = new Watch();
    private String caption = "";

    public CaptionBar(Session session, int lines) {
        super("Caption");
        this.session = session;
        setFont(UIManager.getFont("h3.regular.font"));
        setPreferredSize(new Dimension(0, lines * getFontMetrics(getFont()).getHeight() + UIScale.scale(MARGIN)));
    }

    @Override
    public void refresh() {
        if (shown.changed(session.cursor().shown())) {
            caption = session.frame()
                    .flatMap(NarrationText::of)
                    .map(NarrationText::caption)
                    .orElse("");
            getAccessibleContext().setAccessibleDescription(caption);
            repaint();
        }
    }

    @Override
    protected void draw(Graphics2D g) {
        Theme theme = session.choices().theme();
        int margin = UIScale.scale(MARGIN);
        g.setColor(new Color(Rgb.blend(theme.canvas, theme.accent, 0.12)));
        g.fillRect(0, 0, getWidth(), getHeight());
        g.setColor(new Color(theme.text));
        Paragraph.paint(g, caption, new Rectangle(margin, margin / 2, getWidth() - 2 * margin, getHeight() - margin));
    }
}
