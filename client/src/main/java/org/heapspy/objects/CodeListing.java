package org.heapspy.objects;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.heapspy.model.CollectorState;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.text.Printable;

/**
 * Lays out a collector's code with the current line highlighted. Long lines wrap, and a long listing is cut to the part
 * around that line.
 */
final class CodeListing {
    static final double LINE = 19;
    static final double PADDING = 6;

    private static final double INDENT = 6;
    private static final double SOURCE_INDENT = 3;
    private static final double CONTINUATION = 14;

    /** A line of the code, or the part of one that fits. */
    private record Piece(int line, boolean isFirst, double indent, String text, boolean isHeading) {}

    private final CollectorState state;
    private final Theme theme;
    private final boolean isSource;

    CodeListing(CollectorState state, Theme theme) {
        this.state = state;
        this.theme = theme;
        isSource = state.aids().isSource();
    }

    /** A width at which no line of pseudocode wraps. */
    double usualWidth() {
        return isSource ? 430 : 300;
    }

    /** A listing that is too long for the room continues in a second column, if there is room for one. */
    void into(Drawing drawing, Rectangle2D room) {
        drawing.add(Patch.filled(room, theme.chrome));
        int rows = (int) ((room.getHeight() - PADDING) / LINE);
        int columns = state.code().size() > rows && room.getWidth() >= 2 * usualWidth() ? 2 : 1;
        double width = room.getWidth() / columns;
        double numbers = isSource ? Label.width(Integer.toString(state.code().size()), false) + 8 : 0;
        List<Piece> shown = shown(pieces(width - numbers - 2 * PADDING), rows * columns);
        for (int at = 0; at < shown.size(); at++) {
            int column = at / rows;
            draw(
                    shown.get(at),
                    new Rectangle2D.Double(
                            room.getX() + column * width, room.getY() + PADDING / 2 + at % rows * LINE, width, LINE),
                    numbers,
                    drawing);
        }
    }

    /** {@code numbers} is the width of the line numbers. */
    private void draw(Piece piece, Rectangle2D row, double numbers, Drawing drawing) {
        boolean lit = piece.line() == state.codeLine();
        double left = row.getX() + PADDING + numbers;
        if (lit) {
            drawing.add(Patch.filled(row, Rgb.blend(theme.chrome, theme.caution, 0.35)));
        }
        if (isSource && piece.isFirst()) {
            String number = Integer.toString(piece.line() + 1);
            drawing.add(Label.at(number, left - 8 - Label.width(number, false), row.getY() + 1.5, theme.quiet, false));
        }
        drawing.add(Label.at(
                piece.text(),
                left + piece.indent(),
                row.getY() + 1.5,
                lit || isSource || piece.isHeading() ? theme.text : theme.quiet,
                piece.isHeading()));
    }

    private List<Piece> pieces(double width) {
        List<Piece> pieces = new ArrayList<>();
        for (int line = 0; line < state.code().size(); line++) {
            String text = Printable.text(state.code().get(line));
            double indent = Math.min(
                    width / 3,
                    (isSource ? SOURCE_INDENT : INDENT)
                            * (text.length() - text.stripLeading().length()));
            boolean isHeading = !isSource && indent == 0;
            String words = text.strip();
            List<String> parts = Label.width(words, isHeading) <= width - indent
                    ? List.of(words)
                    : Label.wrapped(words, width - indent - CONTINUATION, isHeading);
            for (int part = 0; part < parts.size(); part++) {
                pieces.add(new Piece(
                        line, part == 0, indent + (part == 0 ? 0 : CONTINUATION), parts.get(part), isHeading));
            }
        }
        return pieces;
    }

    /** The current line and the heading of its routine stay in view. */
    private List<Piece> shown(List<Piece> pieces, int fitting) {
        if (pieces.size() <= fitting || fitting < 1) {
            return fitting < 1 ? List.of() : pieces;
        }
        int lit = IntStream.range(0, pieces.size())
                .filter(at -> pieces.get(at).line() == state.codeLine())
                .findFirst()
                .orElse(0);
        int heading = IntStream.rangeClosed(0, lit)
                .filter(at -> pieces.get(at).isHeading())
                .max()
                .orElse(-1);
        int litEnd = lit
                + (int) pieces.stream()
                        .filter(piece -> piece.line() == state.codeLine())
                        .count();
        int first = heading >= 0 && litEnd - heading <= fitting
                ? heading
                : Math.max(lit - fitting / 2 - fitting % 2, Math.min(lit, litEnd - fitting));
        // Spare rows show earlier code, but never the end of another routine without its heading.
        int earliest = Math.max(0, pieces.size() - fitting);
        first = IntStream.range(earliest, first)
                .filter(at -> isSource || pieces.get(at).isHeading())
                .findFirst()
                .orElse(Math.max(0, first));
        int end = Math.min(pieces.size(), first + fitting);
        List<Piece> shown = new ArrayList<>(pieces.subList(first, end));
        int kept = heading >= 0 && heading < first && first < lit ? 1 : 0;
        if (kept > 0) {
            // Without the mark, the routine would seem to start at the next line.
            shown.set(
                    0, new Piece(Integer.MAX_VALUE, true, 0, pieces.get(heading).text() + " (cont.)", true));
        }
        // The rest of a line whose start is out of view would read as half a sentence.
        while (kept < shown.size() && !shown.get(kept).isFirst()) {
            shown.remove(kept);
        }
        if (end > Math.max(litEnd, lit + 1)
                && end < pieces.size()
                && !pieces.get(end).isHeading()
                && !shown.isEmpty()) {
            shown.set(
                    shown.size() - 1,
                    new Piece(Integer.MAX_VALUE, false, pieces.get(end - 1).indent(), "… continued", false));
        }
        return shown;
    }
}
