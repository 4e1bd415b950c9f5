package org.heapspy.window.tabs;

import java.awt.Color;
import java.awt.Font;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import net.miginfocom.swing.MigLayout;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.analysis.findings.RuleName;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.RunTraits;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.session.Bookmarks;
import org.heapspy.session.Findings;
import org.heapspy.session.Leaks;
import org.heapspy.session.MainPicture;
import org.heapspy.session.RunData;
import org.heapspy.session.ViewState;
import org.heapspy.text.FindingText;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.ScrollingColumn;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;

/** Lists the findings with their evidence and advice, and the bookmarks. Clicking one moves the cursor there. */
public final class FindingsTab extends Tab {
    private static final Set<RuleName> OF_ALLOCATION = EnumSet.of(
            RuleName.OUT_OF_MEMORY,
            RuleName.HUMONGOUS,
            RuleName.PREMATURE_PROMOTION,
            RuleName.ALLOCATION_STALL,
            RuleName.CONCURRENT_FAILURE,
            RuleName.EVACUATION_FAILURE);
    private static final int MOST_LINKED_PROCESSES = 6;

    private final RunData runData;
    private final Findings findings;
    private final Leaks leaks;
    private final Bookmarks bookmarks;
    private final ViewState viewState;
    private final Exports exports;
    private final Consumer<TabKind> showTab;
    private final JPanel list = Widgets.named(
            "Findings",
            Widgets.onCanvas(
                    new ScrollingColumn(new MigLayout("insets 6 12 8 12, gap 10 1, fillx", "[right][grow, fill]"))));
    private final JScrollPane pane = Widgets.scrolling(list);
    private final Property<List<Heading>> headings = new Property<>(List.of());
    private final List<Paragraphs> paragraphs = new ArrayList<>();
    private final Update headingsUpdate = new Update(this::noteHeadings);
    private final Update layoutUpdate = new Update(this::layOut);
    private final Update textUpdate = new Update(this::showTexts);

    /**
     * The parts of a finding that rarely change. The list is rebuilt only when these do, so that a link does not vanish
     * mid-click while a live source updates the evidence.
     */
    private record Heading(
            Finding.Severity severity,
            String severityText,
            String title,
            String subject,
            boolean hasPlace,
            List<Integer> processes,
            boolean isOfAllocation,
            boolean isOfProcess,
            Optional<TabKind> details) {}

    private record Paragraphs(JTextArea evidence, JTextArea advice) {}

    public FindingsTab(
            RunData runData,
            Findings findings,
            Leaks leaks,
            Bookmarks bookmarks,
            ViewState viewState,
            Exports exports,
            Consumer<TabKind> showTab) {
        super(TabKind.FINDINGS);
        this.runData = runData;
        this.findings = findings;
        this.leaks = leaks;
        this.bookmarks = bookmarks;
        this.viewState = viewState;
        this.exports = exports;
        this.showTab = showTab;
    }

    @Override
    public boolean hasData() {
        return runData.hasCollections()
                || runData.hasStalls()
                || !bookmarks.all().isEmpty()
                || !findings.all().isEmpty();
    }

    @Override
    boolean opensFirst() {
        // Users who write or study a collector want its history first, not a diagnosis.
        RunTraits.Origin origin = runData.run().traits().origin();
        return origin != RunTraits.Origin.SIMULATOR
                && !origin.describesItself()
                && !findings.troubles().isEmpty();
    }

    @Override
    JComponent content() {
        return pane;
    }

    @Override
    List<JComponent> menuItems() {
        String all = findings.all().stream()
                .map(this::textOf)
                .map(text ->
                        text.severity() + ": " + text.title() + ". " + text.evidence() + " " + text.advice() + "\n")
                .collect(Collectors.joining());
        return List.of(new UiAction("Copy the findings", () -> exports.copyText(all, "Copied the findings."))
                .when(() -> !all.isEmpty())
                .menuItem());
    }

    @Override
    public void refresh() {
        headingsUpdate.refresh();
        layoutUpdate.refresh();
        textUpdate.refresh();
    }

    private FindingText textOf(Finding finding) {
        return new FindingText(finding, findings.ofRun().orElseThrow());
    }

    private void noteHeadings() {
        headings.set(findings.all().stream()
                .map(finding -> {
                    FindingText text = textOf(finding);
                    List<Integer> processes = alike(finding).stream()
                            .limit(MOST_LINKED_PROCESSES)
                            .map(each -> each.process().index())
                            .toList();
                    return new Heading(
                            finding.severity(),
                            text.severity(),
                            text.title(),
                            text.subject(),
                            finding.safepoint() != Readings.UNKNOWN,
                            processes,
                            OF_ALLOCATION.contains(finding.rule()),
                            finding.rule() == RuleName.NATIVE_MEMORY || finding.rule() == RuleName.MEMORY_LIMIT,
                            detailsOf(finding));
                })
                .toList());
    }

    private static Optional<TabKind> detailsOf(Finding finding) {
        return Optional.of(
                        switch (finding.rule()) {
                            case OUT_OF_MEMORY -> TabKind.THREADS;
                            case CLASS_LOADER_LEAK -> TabKind.LOADERS;
                            case WASTE -> TabKind.WASTE;
                            default -> TabKind.HOLDERS;
                        })
                .filter(tab -> finding.isOfSnapshot());
    }

    private void layOut() {
        list.removeAll();
        paragraphs.clear();
        List<Heading> all = headings.get();
        int troubles = (int) all.stream()
                .filter(heading -> heading.severity != Finding.Severity.NOTE)
                .count();
        if (leaks.found().filter(found -> !found.result().leaks().isEmpty()).isPresent()) {
            list.add(
                    Widgets.link(new UiAction(
                            "Find leaks has found a leak. See the Leaks tab", () -> showTab.accept(TabKind.LEAKS))),
                    "span, left, growx 0, gapbottom 6, wrap");
        } else if (troubles == 0 && Inputs.read(() -> findings.ofRun().isPresent())) {
            list.add(
                    Widgets.bold(Widgets.named(
                            "Verdict", new JLabel(Inputs.read(() -> FindingText.verdict(findings.all()))))),
                    "span, left, gapbottom 6, wrap");
        }
        all.subList(0, troubles).forEach(this::add);
        for (Report.Bookmark mark : bookmarks.all()) {
            list.add(tag("bookmark", viewState.theme().accent));
            list.add(
                    Widgets.link(new UiAction(
                            "#" + mark.safepoint() + " " + Printable.line(mark.note()), () -> bookmarks.show(mark))),
                    "growx 0, wmin 0, gapbottom 4, wrap");
        }
        all.subList(troubles, all.size()).forEach(this::add);
        textUpdate.invalidate();
        list.revalidate();
        list.repaint();
    }

    private void showTexts() {
        List<Finding> all = findings.all();
        for (int row = 0; row < all.size(); row++) {
            FindingText text = textOf(all.get(row));
            paragraphs.get(row).evidence.setText(text.evidence());
            paragraphs.get(row).advice.setText(text.advice());
        }
    }

    private void add(Heading heading) {
        int row = paragraphs.size();
        list.add(tag(heading.severityText, viewState.theme().of(heading.severity)));
        JComponent title = heading.hasPlace
                ? Widgets.link(new UiAction(heading.title, () -> findingAt(row).ifPresent(findings::show)))
                : new JLabel(heading.title);
        title.setFont(title.getFont().deriveFont(Font.BOLD));
        title.setBorder(null);
        List<JComponent> links = new ArrayList<>();
        if (heading.hasPlace && heading.processes.size() > 1) {
            heading.processes.forEach(process -> links.add(linkTo(row, process, heading.subject)));
        }
        if (heading.isOfAllocation && !runData.allocationSites().isEmpty()) {
            links.add(Widgets.link(new UiAction("Who allocates?", () -> {
                showTab.accept(TabKind.ALLOCATION);
                viewState.show(MainPicture.ALLOCATIONS);
            })));
        }
        if (heading.isOfProcess) {
            links.add(Widgets.link(new UiAction("Show the process", () -> viewState.show(MainPicture.PROCESS))));
        }
        heading.details.ifPresent(tab -> links.add(Widgets.named(
                tab.title() + ": " + heading.title,
                Widgets.link(new UiAction("Open " + tab.title(), () -> showTab.accept(tab))))));
        list.add(title, "growx 0, wmin 0, " + (links.isEmpty() ? "wrap" : "split " + (links.size() + 1)));
        for (int at = 0; at < links.size(); at++) {
            list.add(links.get(at), "growx 0, gapleft 12" + (at == links.size() - 1 ? ", gapright push, wrap" : ""));
        }
        var texts = new Paragraphs(Widgets.paragraph(""), Widgets.quiet(Widgets.paragraph("")));
        paragraphs.add(texts);
        list.add(Widgets.named("Evidence: " + heading.title, texts.evidence), "skip, width 10:10:, wrap");
        list.add(Widgets.named("Advice: " + heading.title, texts.advice), "skip, width 10:10:, gapbottom 6, wrap");
    }

    private JComponent linkTo(int row, int process, String subject) {
        String name = "Process " + (process + 1);
        Runnable show = () -> findingAt(row).stream()
                .flatMap(finding -> alike(finding).stream())
                .filter(each -> each.process().index() == process)
                .forEach(findings::show);
        return Widgets.named(name + ": " + subject, Widgets.link(new UiAction(name, show)));
    }

    private Optional<Finding> findingAt(int row) {
        return findings.all().stream().skip(row).findFirst();
    }

    private List<Finding> alike(Finding finding) {
        return findings.ofRun().orElseThrow().alike(finding);
    }

    private JLabel tag(String word, int rgb) {
        var label = Widgets.bold(new JLabel(word));
        label.setForeground(new Color(viewState.theme().legible(rgb)));
        return label;
    }
}
