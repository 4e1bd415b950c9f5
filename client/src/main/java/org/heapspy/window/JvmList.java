package org.heapspy.window;

import java.util.List;
import java.util.function.Consumer;
import javax.swing.AbstractButton;
import javax.swing.Timer;
import net.miginfocom.swing.MigLayout;
import org.heapspy.hotspot.live.RunningJvm;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.ScrollingColumn;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;

/** The JVMs that run on this machine, kept up to date for as long as it shows. A click attaches. */
final class JvmList extends ScrollingColumn {
    private static final long serialVersionUID = 1;
    private static final int EVERY_MS = 2000;
    private final transient Consumer<SourceSpec> open;
    private final transient Property<List<Row>> rows = new Property<>(List.of());
    private final transient Update update = Update.of(rows::get, this::showRows);
    private final transient BackgroundWorker<List<RunningJvm>> worker =
            new BackgroundWorker<>("JVM list", () -> 0, this::show, failure -> {});
    private final Timer timer = new Timer(EVERY_MS, event -> worker.submit(RunningJvm::all));

    private record Row(long pid, String name, String details) {}

    JvmList(Consumer<SourceSpec> open) {
        super(new MigLayout("insets 0, fillx, wrap, gap 0", "[fill, 0:0:, grow]"));
        this.open = open;
        Widgets.named("Running JVMs", this);
        timer.setInitialDelay(0);
    }

    @Override
    public void addNotify() {
        super.addNotify();
        timer.start();
    }

    @Override
    public void removeNotify() {
        timer.stop();
        super.removeNotify();
    }

    private void show(List<RunningJvm> jvms) {
        rows.set(jvms.stream()
                .map(jvm -> new Row(
                        jvm.pid(),
                        Printable.name(jvm.shortName()),
                        Printable.line(jvm.command()) + "\nJDK " + Printable.line(jvm.version()) + " · "
                                + jvm.gc().title()))
                .toList());
        update.refresh();
    }

    private void showRows(List<Row> shown) {
        removeAll();
        for (Row row : shown) {
            var spec = new SourceSpec.Jvm(row.pid());
            AbstractButton link = Widgets.link(new UiAction(spec.text(), () -> open.accept(spec)));
            link.setText(row.name() + " · " + row.pid());
            link.setToolTipText(row.details());
            add(link, "wmin 0");
        }
        if (shown.isEmpty()) {
            add(
                    Widgets.quiet(Widgets.paragraph("None is running. Start one, or use 'heapspy run -- java …'.")),
                    "width 10:10:");
        }
        revalidate();
        repaint();
    }
}
