package org.heapspy.window.time;

import java.awt.Component;
import org.heapspy.session.Bookmarks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.window.kit.Dialogs;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.UiAction;

/** The actions that add bookmarks and go to them. */
public record BookmarkActions(Component parent, TimelineCursor cursor, Bookmarks bookmarks) {
    public void fill(MenuBuilder menu) {
        menu.add(
                new UiAction("Bookmark this safepoint…", this::askForNote)
                        .key("menu B")
                        .when(() -> cursor.frame().isPresent()),
                new UiAction("Next bookmark", bookmarks::showNext)
                        .key("N")
                        .when(() -> !bookmarks.all().isEmpty()));
    }

    private void askForNote() {
        long safepoint = cursor.frame().orElseThrow().safepoint().index();
        String old = bookmarks.noteAt(safepoint);
        Dialogs.ask(
                        parent,
                        "Bookmark",
                        "A note for safepoint #" + safepoint
                                + (old.isEmpty() ? ":" : ", or nothing to remove the bookmark:"),
                        old,
                        note -> note.isEmpty() && old.isEmpty() ? "Bookmark" : note)
                .ifPresent(note -> bookmarks.put(safepoint, note));
    }
}
