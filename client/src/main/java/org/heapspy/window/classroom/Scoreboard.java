package org.heapspy.window.classroom;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.swing.JLabel;
import javax.swing.JPanel;
import net.miginfocom.swing.MigLayout;
import org.heapspy.model.Frame;
import org.heapspy.model.Narration;
import org.heapspy.model.Score;
import org.heapspy.observe.Update;
import org.heapspy.paint.Theme;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.text.ScoreFigure;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** The costs of one of two simulations so far. While both run, a cost that is lower than the other side's is highlighted. */
public final class Scoreboard extends JPanel implements View {
    private static final long serialVersionUID = 1;
    private static final int WIDE = 620;

    private final transient TimelineCursor cursor;
    private final transient ViewState viewState;
    private final transient TimelineCursor otherCursor;
    private final transient List<JLabel> names = new ArrayList<>();
    private final transient List<JLabel> figureLabels = new ArrayList<>();
    private final transient Update figuresUpdate = new Update(this::showScores);
    private final transient Update fontUpdate = Update.of(this::isNarrow, this::setFonts);

    public Scoreboard(TimelineCursor cursor, ViewState viewState, TimelineCursor otherCursor) {
        super(new MigLayout(
                "insets 5 10 5 10, fillx, gap 6 0, flowy, wrap 2",
                "[0:14%:][pref:14%:][0:14%:][0:14%:][pref:20%:][pref:17%:]"));
        this.cursor = cursor;
        this.viewState = viewState;
        this.otherCursor = otherCursor;
        for (ScoreFigure figure : ScoreFigure.ALL) {
            JLabel label = Widgets.label("Score: " + figure.name(), " ");
            figureLabels.add(label);
            names.add(new JLabel(figure.name()));
            add(names.get(names.size() - 1), "wmin 0");
            add(Widgets.styled("font: bold +2", label), "wmin 0, growx");
        }
        setToolTipText(
                "A unit of work is one word of memory that the collector handles. ▾ marks the lower figure while both simulations run.");
        Widgets.rule(this, 1, 0);
    }

    @Override
    public void refresh() {
        fontUpdate.refresh();
        figuresUpdate.refresh();
    }

    private boolean isNarrow() {
        return getWidth() > 0 && getWidth() < UIScale.scale(WIDE);
    }

    private void setFonts(boolean narrow) {
        names.forEach(name ->
                Widgets.styled("foreground: $heapspy.quiet; font: " + (narrow ? "$small.font" : "$medium.font"), name));
        figureLabels.forEach(label -> Widgets.styled(narrow ? "font: bold -2" : "font: bold +2", label));
        // A new style resets the colours.
        figuresUpdate.invalidate();
    }

    private void showScores() {
        // A workload ends only when it fails, so its lower figures would not mean a better collector.
        boolean comparable = !cursor.isAtEndOfRun() && !otherCursor.isAtEndOfRun();
        Optional<Score> other = scoreAt(otherCursor).filter(score -> comparable);
        scoreAt(cursor).ifPresent(score -> show(score, other.orElse(score)));
    }

    private void show(Score score, Score other) {
        Theme theme = viewState.theme();
        for (int i = 0; i < ScoreFigure.ALL.size(); i++) {
            ScoreFigure figure = ScoreFigure.ALL.get(i);
            boolean lower = figure.isCost()
                    && !figure.textOf(score).equals(figure.textOf(other))
                    && figure.of().applyAsLong(score) < figure.of().applyAsLong(other);
            figureLabels.get(i).setText(figure.textOf(score) + (lower ? " ▾" : ""));
            figureLabels.get(i).setForeground(new Color(lower ? theme.accent : theme.text));
        }
    }

    private static Optional<Score> scoreAt(TimelineCursor at) {
        return at.frame().map(Frame::narration).map(Narration::score);
    }
}
