package org.heapspy.window;

import java.awt.Color;
import java.util.List;
import java.util.stream.Collectors;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import net.miginfocom.swing.MigLayout;
import org.heapspy.model.Defect;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.session.Defects;
import org.heapspy.session.RunData;
import org.heapspy.session.ViewState;
import org.heapspy.text.DefectText;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.WatchActions;
import org.heapspy.window.kit.Widgets;

/** Says what has gone wrong in the collector, above its heap, for as long as the user wants. */
final class DefectBar extends JPanel implements View {
    private static final long serialVersionUID = 1;

    private final transient RunData runData;
    private final transient ViewState viewState;
    private final JLabel title = Widgets.bold(Widgets.label("Defect title"));
    private final JTextArea text = Widgets.named("Defect", Widgets.paragraph(""));
    private final transient List<UiAction> actions;
    private final transient Property<List<Defect>> dismissed = new Property<>(List.of());
    private final transient Update update = new Update(this::showDefects);

    DefectBar(RunData runData, ViewState viewState, Defects defects, WatchActions watches) {
        super(new MigLayout("insets 5 12 6 8, fillx, gap 6 2", "[grow, fill, 0:0:][][][]"));
        this.runData = runData;
        this.viewState = viewState;
        actions = List.of(
                new UiAction("Show it", () -> defects.show(shown().get(0))),
                new UiAction(
                                "When did it last change?",
                                () -> defects.pointerAtFault().ifPresent(watches::goToLastChange))
                        .when(() -> defects.pointerAtFault().isPresent()),
                new UiAction("Hide", () -> dismissed.set(runData.defects())));
        add(title, "wmin 0");
        actions.forEach(action -> add(action.button()));
        add(text, "newline, span, width 10:10:");
        setVisible(false);
    }

    @Override
    public void refresh() {
        update.refresh();
        if (isVisible()) {
            actions.forEach(UiAction::refresh);
        }
    }

    private List<Defect> shown() {
        return runData.defects().stream()
                .filter(defect -> !dismissed.get().contains(defect))
                .toList();
    }

    private void showDefects() {
        List<Defect> shown = shown();
        Theme theme = viewState.theme();
        setVisible(!shown.isEmpty());
        setBackground(new Color(Rgb.blend(theme.chrome, theme.of(Meaning.TROUBLE), 0.16)));
        if (!shown.isEmpty()) {
            title.setText(shown.stream().map(DefectText::title).collect(Collectors.joining(" · ")));
            text.setText(DefectText.evidence(shown.get(0)));
        }
    }
}
