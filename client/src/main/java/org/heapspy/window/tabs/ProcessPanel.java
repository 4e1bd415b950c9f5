package org.heapspy.window.tabs;

import java.awt.Color;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.ToolTipManager;
import net.miginfocom.swing.MigLayout;
import org.heapspy.analysis.inspections.NativeOwners;
import org.heapspy.chart.Plot;
import org.heapspy.chart.ProcessTiles;
import org.heapspy.chart.TimeBase;
import org.heapspy.model.Bytes;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ProcessSample;
import org.heapspy.observe.Computed;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.session.MainPicture;
import org.heapspy.session.ProcessOwners;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.text.ProcessText;
import org.heapspy.window.kit.FocusRing;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.PaintedComponent;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** The Process picture: the process's memory as tiles, a list of its kinds and their owners, and a chart over time. */
public final class ProcessPanel extends JPanel implements View {
    private static final long serialVersionUID = 1;
    private static final int MOST_OWNERS = 3;
    private static final int LEAST_OWNED_BYTES = 1 << 20;

    private final transient RunData runData;
    private final transient ProcessOwners process;
    private final transient ViewState viewState;
    private final transient FocusRing focusRing = new FocusRing(this);
    private final ChartCanvas chart;
    private final JLabel headline = Widgets.bold(Widgets.label("Process memory"));
    private final JLabel detail = Widgets.quiet(Widgets.label("Pages"));
    private final JPanel kinds = Widgets.onCanvas(Widgets.panel("insets 0 0 0 10, gap 6 1, fillx", "[0:0:, grow]", ""));
    private final Tiles tiles = new Tiles();
    private final transient Property<Optional<ProcessSample.PageRun>> chosen = new Property<>(Optional.empty());
    private final transient UiAction search;
    private final transient UiAction explain;
    private final AbstractButton explainLink;
    private final transient Update textUpdate = new Update(this::showText);
    private final transient Update kindsUpdate = Update.onChange(new Computed<>(this::rows)::get, this::showKinds);

    /** A kind of memory, or one of its owners. It holds only what is displayed, so that the list is rebuilt only when that changes. */
    private record Row(int colour, String name, String size, NativeOwners.@Nullable Owner toExplain, boolean isKind) {}

    public ProcessPanel(
            RunData runData,
            ProcessOwners process,
            TimelineCursor cursor,
            Selection selection,
            ViewState viewState,
            Tasks tasks) {
        super(new MigLayout(
                "insets 8 0 0 0, fill, gap 12 4, hidemode 2",
                "10[0:0:, grow, fill][0:38%:420, fill]0",
                "[][0:60%:, grow, fill][][0:40%:, grow, fill]"));
        this.runData = runData;
        this.process = process;
        this.viewState = viewState;
        search = new UiAction("Find the owners", () -> {
                    viewState.show(MainPicture.PROCESS);
                    process.search();
                })
                .when(process::canSearch);
        explain = new UiAction("Why is its buffer alive?", () -> chosen.get().ifPresent(process::explain))
                .when(() -> process.canSearch()
                        && chosen.get()
                                .filter(run -> run.kind() == MemoryKind.DIRECT_BUFFERS)
                                .isPresent());
        chart = new ChartCanvas(runData, cursor, selection, viewState, tasks, "Process memory over time");
        Widgets.onCanvas(Widgets.named("Process", this));
        setFocusable(true);
        add(headline, "wmin 0");
        add(Widgets.link(search), "growx 0, wrap");
        add(tiles);
        add(Widgets.scrolling(Widgets.named("Kinds of memory", kinds)), "span 1 3, wrap");
        add(detail, "split 2, width 10:10:, hmin 22");
        explainLink = Widgets.link(explain);
        add(explainLink, "growx 0, wrap");
        add(chart);
    }

    public void fill(MenuBuilder menu) {
        menu.add(search);
    }

    @Override
    public void refresh() {
        explain.refresh();
        explainLink.setVisible(explain.isEnabled());
        textUpdate.refresh();
        kindsUpdate.refresh();
        chart.show(new Plot.WholeProcess(runData.processSamples(), false), TimeBase.bestFor(runData.index(), false));
    }

    @Override
    protected void paintChildren(Graphics g) {
        super.paintChildren(g);
        focusRing.paint(g);
    }

    private void showText() {
        process.sample().ifPresent(sample -> {
            headline.setText(ProcessText.headline(sample));
            detail.setText(chosen.get()
                    .map(ProcessText::of)
                    .orElse(("Each tile is " + Bytes.text(tiles.layoutOf(sample).tileBytes()) + ". "
                                    + ProcessText.caveat(sample))
                            .strip()));
        });
    }

    private List<Row> rows() {
        List<NativeOwners.Owner> owners = process.owners();
        return process.sample().stream()
                .flatMap(sample -> sample.kinds().keySet().stream()
                        .sorted(Comparator.comparingLong(sample::bytesOf).reversed())
                        .flatMap(kind -> Stream.concat(
                                Stream.of(new Row(
                                        viewState.theme().of(kind),
                                        ProcessText.of(kind),
                                        Bytes.text(sample.bytesOf(kind)),
                                        null,
                                        true)),
                                owners.stream()
                                        .filter(owner -> owner.kind() == kind
                                                && owner.bytes()
                                                        >= Math.max(LEAST_OWNED_BYTES, sample.totalBytes() / 100))
                                        .limit(MOST_OWNERS)
                                        .map(owner -> new Row(
                                                0,
                                                ProcessText.name(owner),
                                                ProcessText.share(owner),
                                                owner.holder() == null ? null : owner,
                                                false)))))
                .toList();
    }

    private void showKinds(List<Row> rows) {
        kinds.removeAll();
        for (Row row : rows) {
            JLabel name = Widgets.label(row.name, row.name);
            JLabel size = Widgets.label("Size of " + row.name, row.size);
            NativeOwners.Owner owner = row.toExplain;
            if (row.isKind) {
                var swatch = new JPanel();
                swatch.setBackground(new Color(row.colour));
                kinds.add(swatch, "split 3, w 11!, h 11!, gaptop 3");
                kinds.add(Widgets.bold(name), "width 10:10:, growx, gaptop 3");
                kinds.add(size, "gaptop 3, wrap");
            } else {
                kinds.add(name, "split 2, width 10:10:, growx, gapleft 17");
                kinds.add(Widgets.quiet(size), "wrap");
                if (owner != null) {
                    var why = new UiAction("Why is it alive?", () -> process.explain(owner));
                    kinds.add(Widgets.named("Why is it alive? " + row.name, Widgets.link(why)), "gapleft 15, wrap");
                }
            }
        }
        kinds.revalidate();
        kinds.repaint();
    }

    private final class Tiles extends PaintedComponent {
        private static final long serialVersionUID = 1;

        Tiles() {
            super("Process tiles");
            ToolTipManager.sharedInstance().registerComponent(this);
            listen(new MouseAdapter() {
                @Override
                public void mousePressed(MouseEvent event) {
                    Optional<ProcessSample.PageRun> run = runAt(event);
                    chosen.set(run.equals(chosen.get()) ? Optional.empty() : run);
                }
            });
        }

        @Override
        public @Nullable String getToolTipText(MouseEvent event) {
            return runAt(event).map(ProcessText::of).orElse(null);
        }

        @Override
        protected void draw(Graphics2D g) {
            Optional<ProcessSample.PageRun> lit = chosen.get();
            process.sample()
                    .ifPresent(sample -> layoutOf(sample)
                            .paint(
                                    g,
                                    viewState.theme(),
                                    run -> lit.isEmpty()
                                            || (run.address() == lit.get().address()
                                                    && run.kind() == lit.get().kind())));
        }

        ProcessTiles layoutOf(ProcessSample sample) {
            return new ProcessTiles(sample, new Rectangle(getSize()));
        }

        private Optional<ProcessSample.PageRun> runAt(MouseEvent event) {
            return process.sample().flatMap(sample -> layoutOf(sample).runAt(event.getPoint()));
        }
    }
}
