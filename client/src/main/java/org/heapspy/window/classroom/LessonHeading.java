package org.heapspy.window.classroom;

import java.util.List;
import java.util.function.Consumer;
import javax.swing.JLabel;
import javax.swing.JPanel;
import net.miginfocom.swing.MigLayout;
import org.heapspy.open.LessonText;
import org.heapspy.open.OpenRequest;
import org.heapspy.sim.Lesson;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;

/** The bar above a lesson: its title, what to watch, and links such as "Next lesson". */
public final class LessonHeading extends JPanel {
    private static final long serialVersionUID = 1;

    public LessonHeading(LessonText lesson, Consumer<OpenRequest> open, Exports exports) {
        super(new MigLayout("insets 4 12 4 12, gap 14, fillx", "[][0:0:, grow][][]", "[baseline]"));
        JLabel watch = Widgets.styled(
                "font: +2; foreground: $heapspy.quiet",
                Widgets.label("What to watch", Printable.line(lesson.whatToWatch())));
        add(Widgets.styled("font: bold +5", new JLabel(Printable.line(lesson.title()))));
        add(watch, "wmin 0");
        if (!lesson.atScale().isEmpty()) {
            add(Widgets.link(new UiAction(
                    "See it at scale",
                    () -> open.accept(new OpenRequest(
                            lesson.atScale(),
                            new LessonText(
                                    lesson.title(),
                                    lesson.whatToWatch(),
                                    lesson.about(),
                                    List.of(),
                                    lesson.file()))))));
        }
        add(Widgets.link(new UiAction(
                "Save a copy…",
                () -> exports.saveText(this, "my" + Lesson.EXTENSION, (out, progress) -> {
                    out.write(lesson.file());
                    out.flush();
                }))));
        OpenRequest.lessonAfter(lesson)
                .ifPresent(next -> add(Widgets.link(new UiAction("Next lesson", () -> open.accept(next)))));
        Widgets.rule(this, 0, 1);
    }
}
