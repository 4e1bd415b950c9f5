package org.heapspy.window.classroom;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.Toolkit;
import javax.swing.UIManager;
import org.heapspy.model.Frame;
import org.heapspy.model.Narration;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Update;
import org.heapspy.paint.Paragraph;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.window.kit.PaintedComponent;
import org.heapspy.window.kit.View;

/** Shows the caption of a simulation's step, in large text. The height is fixed, so that the heap below does not jump. */
public final class CaptionBar extends PaintedComponent implements View {
    private static final long serialVersionUID = 1;
    private static final int MARGIN = 12;
    private static final float LINES_OF_A_SCREEN = 30;

    private final transient TimelineCursor cursor;
    private final transient ViewState viewState;
    private final transient Update description =
            Update.of(this::caption, getAccessibleContext()::setAccessibleDescription);

    public CaptionBar(TimelineCursor cursor, ViewState viewState, int lines, boolean large) {
        super("Caption");
        this.cursor = cursor;
        this.viewState = viewState;
        setFont(UIManager.getFont("h3.regular.font"));
        if (large) {
            setFont(getFont().deriveFont(Math.max(getFont().getSize2D(), presentingPoints())));
        }
        setPreferredSize(new Dimension(0, lines * getFontMetrics(getFont()).getHeight() + UIScale.scale(MARGIN)));
    }

    public static float presentingPoints() {
        return Toolkit.getDefaultToolkit().getScreenSize().height / LINES_OF_A_SCREEN;
    }

    @Override
    public void refresh() {
        description.refresh();
    }

    private String caption() {
        return Inputs.read(() ->
                cursor.frame().map(Frame::narration).map(Narration::caption).orElse(""));
    }

    @Override
    protected void draw(Graphics2D g) {
        Theme theme = viewState.theme();
        int margin = UIScale.scale(MARGIN);
        fillBackground(g, Rgb.blend(theme.canvas, theme.accent, 0.12));
        g.setColor(new Color(theme.text));
        Paragraph.paint(g, caption(), new Rectangle(margin, margin / 2, getWidth() - 2 * margin, getHeight() - margin));
    }
}
