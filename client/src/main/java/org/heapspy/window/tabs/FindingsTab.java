package org.heapspy.window.tabs;

import java.awt.Color;
import java.awt.Font;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import net.miginfocom.swing.MigLayout;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.analysis.findings.RuleName;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.RunTraits;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Update;
import org.heapspy.session.Bookmarks;
import org.heapspy.session.Findings;
import org.heapspy.session.RunData;
import org.heapspy.session.ViewState;
import org.heapspy.text.FindingText;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.ScrollingColumn;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;

/** What is wrong, with its evidence and advice, and then the bookmarks. A click goes to the place. */
public final class FindingsTab implements Tab {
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
    private final Bookmarks bookmarks;
    private final ViewState viewState;
    private final Exports exports;
    private final Runnable showAllocation;
    private final JPanel list = Widgets.named(
            "Findings",
            Widgets.onCanvas(
                    new ScrollingColumn(new MigLayout("insets 6 12 8 12, gap 10 1, fillx", "[right][grow, fill]"))));
    private final JScrollPane pane = Widgets.scrolling(list);
    private final Update update = new Update(this::showAll);

    public FindingsTab(
            RunData runData,
            Findings findings,
            Bookmarks bookmarks,
            ViewState viewState,
            Exports exports,
            Runnable showAllocation) {
        this.runData = runData;
        this.findings = findings;
        this.bookmarks = bookmarks;
        this.viewState = viewState;
        this.exports = exports;
        this.showAllocation = showAllocation;
    }

    @Override
    public TabKind kind() {
        return TabKind.FINDINGS;
    }

    @Override
    public boolean hasData() {
        return runData.hasCollections()
                || runData.hasStalls()
                || !bookmarks.all().isEmpty()
                || !findings.all().isEmpty();
    }

    @Override
    public boolean leads() { // Those who write or study a collector come for its history, and not for a verdict.
        RunTraits.Origin origin = runData.run().traits().origin();
        return origin != RunTraits.Origin.SIMULATOR
                && !origin.describesItself()
                && !findings.troubles().isEmpty();
    }

    @Override
    public JComponent content() {
        return pane;
    }

    @Override
    public List<JComponent> controls() {
        return List.of();
    }

    @Override
    public List<JComponent> menuItems() {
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
        update.refresh();
    }

    private FindingText textOf(Finding finding) {
        return new FindingText(finding, findings.ofRun().orElseThrow());
    }

    private void showAll() {
        list.removeAll();
        if (findings.troubles().isEmpty() && Inputs.read(() -> findings.ofRun().isPresent())) {
            list.add(
                    Widgets.bold(Widgets.named("Verdict", new JLabel(FindingText.verdict(findings.all())))),
                    "span, left, gapbottom 6, wrap");
        }
        findings.troubles().forEach(this::add);
        for (Report.Bookmark mark : bookmarks.all()) {
            list.add(tag("bookmark", viewState.theme().accent));
            list.add(
                    Widgets.link(new UiAction(
                            "#" + mark.safepoint() + " " + Printable.line(mark.note()), () -> bookmarks.show(mark))),
                    "growx 0, wmin 0, gapbottom 4, wrap");
        }
        findings.all().stream()
                .filter(finding -> finding.severity() == Finding.Severity.NOTE)
                .forEach(this::add);
        list.revalidate();
        list.repaint();
    }

    private void add(Finding finding) {
        FindingText text = textOf(finding);
        boolean hasStacks = OF_ALLOCATION.contains(finding.rule())
                && !runData.allocationSites().isEmpty();
        list.add(tag(text.severity(), viewState.theme().of(finding.severity())));
        JComponent title = finding.safepoint() == Readings.UNKNOWN
                ? new JLabel(text.title())
                : Widgets.link(new UiAction(text.title(), () -> findings.show(finding)));
        title.setFont(title.getFont().deriveFont(Font.BOLD));
        title.setBorder(null);
        List<Finding> alike = findings.ofRun().orElseThrow().alike(finding);
        List<JComponent> links = Stream.concat(
                        alike.stream()
                                .filter(each -> alike.size() > 1 && each.stretch() != null)
                                .limit(MOST_LINKED_PROCESSES)
                                .map(each -> linkTo(each, text.subject())),
                        Stream.of(showAllocation)
                                .filter(show -> hasStacks)
                                .<JComponent>map(show -> Widgets.link(new UiAction("Who allocates?", show))))
                .toList();
        list.add(title, "growx 0, wmin 0, " + (links.isEmpty() ? "wrap" : "split " + (links.size() + 1)));
        for (int at = 0; at < links.size(); at++) {
            list.add(links.get(at), "growx 0, gapleft 12" + (at == links.size() - 1 ? ", gapright push, wrap" : ""));
        }
        list.add(
                Widgets.named("Evidence: " + text.title(), Widgets.paragraph(text.evidence())),
                "skip, width 10:10:, wrap");
        list.add(
                Widgets.named("Advice: " + text.title(), Widgets.quiet(Widgets.paragraph(text.advice()))),
                "skip, width 10:10:, gapbottom 6, wrap");
    }

    private JComponent linkTo(Finding finding, String subject) {
        String process = "Process " + (finding.process().index() + 1);
        return Widgets.named(
                process + ": " + subject, Widgets.link(new UiAction(process, () -> findings.show(finding))));
    }

    private JLabel tag(String word, int rgb) {
        var label = Widgets.bold(new JLabel(word));
        label.setForeground(new Color(viewState.theme().legible(rgb)));
        return label;
    }
}
