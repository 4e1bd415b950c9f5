package org.heapspy.window.classroom;

import java.awt.Cursor;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import javax.swing.JButton;
import javax.swing.JTextArea;
import net.miginfocom.swing.MigLayout;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.Frame;
import org.heapspy.objects.GraphLayout;
import org.heapspy.objects.ObjectView;
import org.heapspy.objects.ObjectsPicture;
import org.heapspy.observe.NotAnInput;
import org.heapspy.open.OpenRequest;
import org.heapspy.paint.Theme;
import org.heapspy.sim.Lesson;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;
import org.heapspy.window.kit.PaintedComponent;
import org.heapspy.window.kit.Widgets;

/** A lesson on the start screen. Its thumbnail is painted from the lesson's own simulation. */
public final class LessonCard extends JButton {
    private static final long serialVersionUID = 1;
    private static final Dimension SKETCH = new Dimension(560, 310);
    private static final Executor THUMBNAIL_THREAD = Executors.newSingleThreadExecutor(Threads.named("thumbnails"));
    private static final Map<Lesson, Optional<Frame>> FRAMES = new ConcurrentHashMap<>();

    private LessonCard(Lesson lesson, Theme theme, Runnable open) {
        setLayout(new MigLayout("insets 8, fillx, wrap, gap 3", "[fill, 0:0:, grow]", "[58!, fill]6[][top, grow]"));
        Widgets.named(lesson.title(), this);
        Widgets.styled(
                "arc: 14; borderWidth: 0; margin: 0,0,0,0; background: $Panel.background; hoverBackground: $heapspy.line",
                this);
        getAccessibleContext().setAccessibleDescription(lesson.watch());
        setCursor(Cursor.getPredefinedCursor(Cursor.HAND_CURSOR));
        addActionListener(click -> open.run());
        add(new Picture(lesson, theme));
        add(Widgets.ignoringMouse(Widgets.bold(Widgets.paragraph(lesson.title()))), "width 10:10:");
        JTextArea watch =
                Widgets.styled("font: $medium.font; foreground: $heapspy.quiet", Widgets.paragraph(lesson.watch()));
        add(Widgets.ignoringMouse(watch), "width 10:10:");
    }

    public static List<LessonCard> all(Theme theme, Consumer<OpenRequest> open) {
        return Lesson.all().stream()
                .map(lesson -> new LessonCard(lesson, theme, () -> open.accept(OpenRequest.of(lesson))))
                .toList();
    }

    private static Optional<Frame> simulate(Lesson lesson) {
        try {
            return lesson.previewFrame();
        } catch (SourceException e) {
            // Opening the lesson fails in the same way, and shows the error.
            return Optional.empty();
        }
    }

    private static final class Picture extends PaintedComponent {
        private static final long serialVersionUID = 1;

        private final Theme theme;
        private final Lesson lesson;

        @NotAnInput
        private volatile boolean displayed;

        Picture(Lesson lesson, Theme theme) {
            super("Thumbnail of " + lesson.title());
            this.lesson = lesson;
            this.theme = theme;
        }

        /** Skips the simulation if the start screen has closed, since it would take CPU time from a VM that is being watched. */
        @Override
        public void addNotify() {
            super.addNotify();
            displayed = true;
            THUMBNAIL_THREAD.execute(() -> {
                if (displayed) {
                    FRAMES.computeIfAbsent(lesson, LessonCard::simulate);
                    repaint();
                }
            });
        }

        @Override
        public void removeNotify() {
            displayed = false;
            super.removeNotify();
        }

        @Override
        protected void draw(Graphics2D g) {
            fillBackground(g, theme.canvas);
            FRAMES.getOrDefault(lesson, Optional.empty())
                    .map(Frame::objects)
                    .ifPresent(heap -> new ObjectsPicture(
                                    new ObjectView(
                                            new HeapAnalysis(heap),
                                            true,
                                            List.of(),
                                            ObjectView.Style.printed(theme, false)),
                                    new GraphLayout(),
                                    SKETCH,
                                    1)
                            .paintSketch(g, getSize()));
        }
    }
}
