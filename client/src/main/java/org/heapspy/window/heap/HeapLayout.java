package org.heapspy.window.heap;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.heapspy.model.Frame;
import org.heapspy.model.SpaceLayout;
import org.heapspy.observe.Property;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;

/** The user's layout of the spaces: zoom, heights, and which spaces are collapsed. */
public final class HeapLayout {
    final Zoom zoom;

    private final Property<Set<Integer>> collapsed = new Property<>(Set.of());
    private final Property<Map<Integer, Integer>> heights = new Property<>(Map.of());
    private final Property<Boolean> linked = new Property<>(true);
    private final TimelineCursor cursor;
    private final ViewState viewState;

    public HeapLayout(TimelineCursor cursor, ViewState viewState, int largestTile) {
        this.cursor = cursor;
        this.viewState = viewState;
        zoom = new Zoom(largestTile);
    }

    public void copyFrom(HeapLayout other) {
        zoom.copyFrom(other.zoom);
        collapsed.set(other.collapsed.get());
        heights.set(other.heights.get());
        linked.set(other.linked.get());
    }

    /** Whether choosing a stream for one space also chooses it for every space with a stream of that name. */
    public boolean isLinked() {
        return linked.get();
    }

    public void toggleLinked() {
        linked.set(!isLinked());
    }

    boolean isCollapsed(int spaceId) {
        return collapsed.get().contains(spaceId);
    }

    void toggleCollapsed(int spaceId) {
        var changed = new HashSet<>(collapsed.get());
        if (!changed.remove(spaceId)) {
            changed.add(spaceId);
        }
        collapsed.set(changed);
    }

    /** Whether the user has dragged this space to a height. */
    boolean hasHeight(int spaceId) {
        return heights.get().containsKey(spaceId);
    }

    /** A weight: only its ratio to the other spaces' heights matters. */
    int height(int spaceId) {
        return heights.get().getOrDefault(spaceId, 0);
    }

    void setHeight(int spaceId, int height) {
        var changed = new HashMap<>(heights.get());
        changed.put(spaceId, height);
        heights.set(changed);
    }

    public void fit() {
        zoom.fit();
        heights.set(Map.of());
    }

    public void showStream(SpaceLayout space, int position) {
        List<SpaceLayout> spaces = linkedTo(space);
        viewState.change(options -> options.showing(
                        spaces, space.streams().get(position).name())
                .with(space, new ViewOptions.Pick(position, options.pick(space).fill(), ViewOptions.NONE)));
    }

    /** The spaces that are affected by a choice made in this space's header. */
    List<SpaceLayout> linkedTo(SpaceLayout space) {
        return cursor.frame().filter(frame -> isLinked()).map(Frame::layouts).orElse(List.of(space));
    }
}
