package org.heapspy.window.classroom;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.swing.JLabel;
import javax.swing.JPanel;
import net.miginfocom.swing.MigLayout;
import org.heapspy.model.Score;
import org.heapspy.paint.Theme;
import org.heapspy.session.Session;
import org.heapspy.sim.NarrationText;
import org.heapspy.text.Measure;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;

/** What one simulation has cost so far. A figure that is lower than the other side's stands out. */
public final class Scoreboard extends JPanel implements View {
    private static final long serialVersionUID = 1;
    private static final int ROOMY = 620;

    private final transient Session own;
    private final transient Session rival;
    private final transient List<JLabel> names = new ArrayList<>();
    private final transient List<JLabel> figures = new ArrayList<>();
    private final transient Watch shown = new Watch();
    private final transient Watch room = new Watch();

    public Scoreboard(Session own, Session rival) {
        super(new MigLayout(
                "insets 5 10 5 10, fillx, gap 6 0, flowy, wrap 2",
                "[0:14%:][pref:14%:][0:14%:][0:14%:][pref:20%:][pref:17%:]"));
        this.own = own;
        this.rival = rival;
        for (Measure measure : Measure.ALL) {
            JLabel figure = Widgets.label("Score: " + measure.name());
            figure.setText(" ");
            figures.add(figure);
            names.add(new JLabel(measure.name()));
            add(names.get(names.size() - 1), "wmin 0");
            add(Widgets.styled("font: bold +2", figure), "wmin 0, growx");
        }
        setToolTipText(
                "A unit of work is one word of memory that the collector handles. ▾ marks the lower figure of the two.");
        Widgets.rule(this, 1, 0);
    }

    @Override
    public void refresh() {
        boolean narrow = getWidth() > 0 && getWidth() < UIScale.scale(ROOMY);
        if (room.changed(narrow)) {
            names.forEach(name -> Widgets.styled(
                    "foreground: $heapspy.quiet; font: " + (narrow ? "$small.font" : "$medium.font"), name));
            figures.forEach(figure -> Widgets.styled(narrow ? "font: bold -2" : "font: bold +2", figure));
            shown.forget();
        }
        if (shown.changed(own.cursor().shown(), rival.cursor().shown())) {
            scoreOf(own).ifPresent(score -> show(score, scoreOf(rival).orElse(score)));
        }
    }

    private void show(Score score, Score other) {
        Theme theme = own.choices().theme();
        for (int i = 0; i < Measure.ALL.size(); i++) {
            Measure measure = Measure.ALL.get(i);
            boolean lower = measure.isCost()
                    && !measure.textOf(score).equals(measure.textOf(other))
                    && measure.of().applyAsLong(score) < measure.of().applyAsLong(other);
            figures.get(i).setText(measure.textOf(score) + (lower ? " ▾" : ""));
            figures.get(i).setForeground(new Color(lower ? theme.accent : theme.text));
        }
    }

    private static Optional<Score> scoreOf(Session session) {
        return session.frame().flatMap(NarrationText::of).map(NarrationText::score);
    }
}
