package org.heapspy.window;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.session.MainPicture;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.tabs.TabKind;
import org.heapspy.window.tabs.Tabs;

/** Back and Forward, through the places that the user has been at in one session. */
final class Navigation implements View {
    private static final int MOST_PLACES = 100;
    private static final int PRESENT = -1;

    final UiAction back =
            new UiAction("Back", () -> go(-1)).key("alt LEFT").icon("go-back").when(() -> canGo(-1));
    final UiAction forward = new UiAction("Forward", () -> go(1))
            .key("alt RIGHT")
            .icon("go-forward")
            .when(() -> canGo(1));
    private final RunData runData;
    private final TimelineCursor cursor;
    private final Selection selection;
    private final ObjectSelection objects;
    private final ViewState viewState;
    private final Tabs tabs;
    private final Property<Optional<TabKind>> pickedTab;
    private final List<Place> places = new ArrayList<>();
    private final Update heapUpdate;

    @NotAnInput
    private int at = -1;

    /** {@code position} is the cursor's, or {@link #PRESENT} while that moves by itself. */
    private record Place(
            MainPicture picture,
            List<Object> zoom,
            ObjectSelection.State objects,
            Optional<Selection.Tile> tile,
            Optional<Span> time,
            int position,
            Optional<TabKind> tab) {
        Place withTab(Optional<TabKind> other) {
            return new Place(picture, zoom, objects, tile, time, position, other);
        }
    }

    Navigation(
            RunData runData,
            TimelineCursor cursor,
            Selection selection,
            ObjectSelection objects,
            ViewState viewState,
            Tabs tabs,
            Property<Optional<TabKind>> pickedTab) {
        this.runData = runData;
        this.cursor = cursor;
        this.selection = selection;
        this.objects = objects;
        this.viewState = viewState;
        this.tabs = tabs;
        this.pickedTab = pickedTab;
        // A place would keep an earlier snapshot's objects in memory, and means nothing in this one.
        heapUpdate = Update.onChange(objects.work()::realHeap, heap -> {
            places.clear();
            at = -1;
        });
    }

    @Override
    public void refresh() {
        heapUpdate.refresh();
        Place now = now();
        // A tab that heapspy selects by itself does not add a place.
        if (at >= 0 && (pickedTab.get().isEmpty() ? places.get(at).withTab(now.tab) : places.get(at)).equals(now)) {
            places.set(at, now);
        } else {
            places.subList(at + 1, places.size()).clear();
            places.add(now);
            places.subList(0, Math.max(0, places.size() - MOST_PLACES)).clear();
            at = places.size() - 1;
        }
    }

    private Place now() {

        return new Place(
                viewState.picture(),
                viewState.zoom(),
                objects.state(),
                Optional.ofNullable(selection.tile()),
                Optional.ofNullable(selection.time()),
                cursor.isFollowing() || cursor.isMoving() || !runData.spansTime() ? PRESENT : cursor.position(),
                tabs.selectedKind());
    }

    private boolean canGo(int by) {
        return at + by >= 0 && at + by < places.size();
    }

    private void go(int by) {
        at += by;
        Place place = places.get(at);
        viewState.show(place.picture);
        viewState.zoomTo(place.zoom);
        selection.select(place.tile.orElse(null));
        selection.setTime(place.time.orElse(null));
        objects.restore(place.objects);
        place.tab.ifPresent(tabs::select);
        if (runData.span().has(place.position)) {
            cursor.moveTo(place.position);
        } else if (cursor.hasLiveEnd()) {
            cursor.toEnd();
        }
        places.set(at, now());
    }
}
