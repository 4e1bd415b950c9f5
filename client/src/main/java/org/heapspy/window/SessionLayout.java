package org.heapspy.window;

import java.util.Optional;
import org.heapspy.observe.Property;
import org.heapspy.window.heap.HeapLayout;
import org.heapspy.window.tabs.TabKind;

/** How the user has laid out one session. It outlives the components, which are made anew for a new theme. */
record SessionLayout(HeapLayout heap, Property<Optional<TabKind>> tab) {
    SessionLayout(HeapLayout heap) {
        this(heap, new Property<>(Optional.empty()));
    }

    void copyFrom(SessionLayout other) {
        heap.copyFrom(other.heap);
        tab.set(other.tab.get());
    }
}
