package org.heapspy.window;

import javax.swing.JLabel;
import javax.swing.JPanel;
import net.miginfocom.swing.MigLayout;
import org.heapspy.model.Run;
import org.heapspy.session.MainPicture;
import org.heapspy.session.ViewState;
import org.heapspy.text.Printable;
import org.heapspy.text.RunFacts;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** Says that the tiles are no map of the heap, and gives the flags that would show one. */
final class NoteBar extends JPanel implements View {
    private static final long serialVersionUID = 1;

    private final transient ViewState viewState;
    private final JLabel title = Widgets.bold(Widgets.label("Kind of picture"));
    private final JLabel reason;
    private final boolean hasFlags;

    NoteBar(Run run, ViewState viewState, Exports exports) {
        super(new MigLayout("insets 2 12 2 8, nogrid, gap 8, hidemode 3", "", "[24!]"));
        this.viewState = viewState;
        reason = line("Why it is a fill", RunFacts.whyProportional(run));
        add(title, "wmin pref");
        add(reason, "wmin 0");
        String flags = run.traits().flagsForMore();
        hasFlags = !flags.isEmpty();
        if (hasFlags) {
            add(line("Flags for more", "To see more, run with " + flags), "wmin 0, shrinkprio 200");
            add(
                    Widgets.link(new UiAction("Copy the flags", () -> exports.copyText(flags, "Copied the flags."))),
                    "wmin pref");
        }
        Widgets.rule(this, 0, 1);
    }

    @Override
    public void refresh() {
        boolean tiles = viewState.picture() == MainPicture.TILES;
        title.setText(tiles ? RunFacts.FILL : "Only totals");
        reason.setVisible(tiles);
        setVisible(tiles || hasFlags);
    }

    private static JLabel line(String name, String text) {
        JLabel label = Widgets.quiet(Widgets.label(name));
        label.setText(Printable.line(text));
        return label;
    }
}
