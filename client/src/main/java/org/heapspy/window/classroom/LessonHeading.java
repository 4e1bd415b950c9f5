package org.heapspy.window.classroom;

import javax.swing.JLabel;
import javax.swing.JPanel;
import net.miginfocom.swing.MigLayout;
import org.heapspy.open.LessonText;
import org.heapspy.window.kit.Widgets;

/** A lesson's title, and what to watch. */
public final class LessonHeading extends JPanel {
    private static final long serialVersionUID = 1;

    public LessonHeading(LessonText lesson) {
        super(new MigLayout("insets 6 12 6 12, gap 14", "", "[baseline]"));
        JLabel watch = Widgets.styled("font: +2; foreground: $heapspy.quiet", Widgets.label("What to watch"));
        watch.setText(lesson.whatToWatch());
        add(Widgets.styled("font: bold +5", new JLabel(lesson.title())));
        add(watch, "wmin 0");
        Widgets.rule(this, 0, 1);
    }
}
