package org.heapspy.window;

import javax.swing.JLabel;
import javax.swing.JPanel;
import net.miginfocom.swing.MigLayout;
import org.heapspy.model.Run;
import org.heapspy.text.Printable;
import org.heapspy.text.RunFacts;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;

/** Says that the tiles are no map of the heap, and gives the flags that would show more. */
final class NoteBar extends JPanel {
    private static final long serialVersionUID = 1;

    NoteBar(Run run, Exports exports) {
        super(new MigLayout("insets 4 12 4 8, fillx, gap 8 2", "[][grow, fill][]"));
        add(Widgets.bold(new JLabel(RunFacts.FILL)));
        add(line("Why it is a fill", RunFacts.whyProportional(run)), "span, wmin 0, wrap");
        String flags = run.traits().flagsForMore();
        if (!flags.isEmpty()) {
            add(Widgets.bold(new JLabel("To see more, run with")));
            add(line("Flags for more", flags), "wmin 0");
            add(Widgets.link(new UiAction("Copy the flags", () -> exports.copyText(flags, "Copied the flags."))));
        }
        Widgets.rule(this, 0, 1);
    }

    private static JLabel line(String name, String text) {
        JLabel label = Widgets.quiet(Widgets.label(name));
        label.setText(Printable.line(text));
        label.setToolTipText(label.getText());
        return label;
    }
}
