package org.heapspy.window.tabs;

import java.util.List;
import java.util.Optional;
import javax.swing.JComponent;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.session.Session;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;

/** Which space a tab shows: the one that the user picks, until the selection moves to another. */
final class SpaceChoice {
    private final Session session;
    private final Chooser chooser;
    private final Watch active = new Watch();
    private int position;

    SpaceChoice(Session session, String name) {
        this.session = session;
        chooser = Widgets.chooser(name, chosen -> position = chosen);
    }

    JComponent component() {
        return chooser;
    }

    Optional<Space> current() {
        List<Space> spaces = session.frame().map(Frame::spaces).orElse(List.of());
        int activeId = session.activeSpace().map(Space::id).orElse(-1);
        if (activeId >= 0 && active.changed(activeId)) {
            position = spaces.stream().map(Space::id).toList().indexOf(activeId);
        }
        chooser.offer(spaces.stream().map(space -> space.layout().name()).toList(), position);
        return position < spaces.size() ? Optional.of(spaces.get(position)) : Optional.empty();
    }
}
