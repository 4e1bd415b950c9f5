package org.heapspy.objects;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import org.heapspy.model.CollectorState;
import org.heapspy.paint.Paragraph;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.text.Printable;

/** Paints a collector's code with its current line lit. Of a long listing it shows the lines around that one. */
final class CodePainter {
    private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    private static final double LINE_HEIGHT = 17;
    private static final double LEAST_LINE_HEIGHT = 14.5;
    private static final int INDENT = 6;

    private CodePainter() {}

    static void paint(Graphics2D g, CollectorState state, Rectangle2D room, Theme theme) {
        g.setColor(new Color(theme.chrome));
        g.fill(room);
        double pitch = Math.max(
                LEAST_LINE_HEIGHT,
                Math.min(LINE_HEIGHT, (room.getHeight() - 10) / state.code().size()));
        int fitting = Math.min(state.code().size(), (int) ((room.getHeight() - 10) / pitch + 0.01));
        int first = Math.max(0, Math.min(state.code().size() - fitting, state.codeLine() - fitting / 2));
        for (int line = first; line < first + fitting; line++) {
            String text = Printable.text(state.code().get(line));
            double y = room.getY() + 5 + (line - first) * pitch;
            int indent = 8 + INDENT * (text.length() - text.stripLeading().length());
            if (line == state.codeLine()) {
                g.setColor(new Color(Rgb.blend(theme.chrome, theme.caution, 0.38)));
                g.fill(new Rectangle2D.Double(room.getX(), y, room.getWidth(), pitch));
            }
            g.setFont(text.startsWith(" ") ? FONT : FONT.deriveFont(Font.BOLD));
            g.setColor(new Color(line == state.codeLine() || !text.startsWith(" ") ? theme.text : theme.quiet));
            g.drawString(
                    Paragraph.fitted(text.strip(), g.getFontMetrics(), (int) room.getWidth() - indent - 3),
                    (float) room.getX() + indent,
                    (float) (y + pitch / 2 + 4.3));
        }
    }
}
