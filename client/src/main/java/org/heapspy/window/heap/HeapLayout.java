package org.heapspy.window.heap;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.heapspy.model.SpaceLayout;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.Session;

/** How the user has laid out the spaces. It outlives the components, which are made anew for a new theme. */
public final class HeapLayout {
    final Zoom zoom;
    final Set<Integer> collapsed = new HashSet<>();
    /** The relative heights of spaces, once one has been dragged. */
    final Map<Integer, Integer> heights = new HashMap<>();

    private boolean linked = true;

    public HeapLayout(int largestTile) {
        zoom = new Zoom(largestTile);
    }

    /** Whether a stream chosen for one space is chosen for all that have it. */
    public boolean isLinked() {
        return linked;
    }

    public void toggleLinked() {
        linked = !linked;
    }

    void toggleCollapsed(int spaceId) {
        if (!collapsed.remove(spaceId)) {
            collapsed.add(spaceId);
        }
    }

    public void fit() {
        zoom.fit();
        heights.clear();
    }

    public void showStream(Session session, SpaceLayout space, int position) {
        List<SpaceLayout> spaces = linkedTo(session, space);
        session.choose(choices -> choices.showing(
                        spaces, space.streams().get(position).name())
                .with(space, new ViewOptions.Pick(position, choices.pick(space).fill(), ViewOptions.NONE)));
    }

    /** The spaces that a choice made for this one applies to. */
    List<SpaceLayout> linkedTo(Session session, SpaceLayout space) {
        return session.frame()
                .filter(frame -> linked)
                .map(frame -> frame.layouts())
                .orElse(List.of(space));
    }
}
