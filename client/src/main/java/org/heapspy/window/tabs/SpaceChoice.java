package org.heapspy.window.tabs;

import java.util.List;
import java.util.Optional;
import javax.swing.JComponent;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.session.Selection;
import org.heapspy.session.TimelineCursor;
import org.heapspy.window.kit.Widgets;

/** The space that a tab shows. The user can choose it from a menu, and selecting a tile in another space switches to that space. */
final class SpaceChoice {
    private final TimelineCursor cursor;
    private final Selection selection;

    private final Update activeUpdate = Update.onChange(this::activeId, this::chooseSpace);
    private final Property<Integer> position = new Property<>(0);

    SpaceChoice(TimelineCursor cursor, Selection selection) {
        this.cursor = cursor;
        this.selection = selection;
    }

    JComponent menu() {
        return Widgets.choices(
                "Space", spaces().stream().map(space -> space.layout().name()).toList(), position.get(), position::set);
    }

    Optional<Space> current() {
        activeUpdate.refresh();
        List<Space> spaces = spaces();

        return position.get() < spaces.size() ? Optional.of(spaces.get(position.get())) : Optional.empty();
    }

    private List<Space> spaces() {
        return cursor.frame().map(Frame::spaces).orElse(List.of());
    }

    private Optional<Integer> activeId() {
        return selection.activeSpace().map(Space::id);
    }

    private void chooseSpace(Optional<Integer> spaceId) {
        spaceId.ifPresent(
                id -> position.set(spaces().stream().map(Space::id).toList().indexOf(id)));
    }
}
