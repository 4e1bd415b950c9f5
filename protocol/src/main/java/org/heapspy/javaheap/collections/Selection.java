package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

/** The part of a backing collection that a view shows. A collection that is no view is its own backing collection. */
record Selection(Structure structure, int holder, View.Part part, Window window) {
    Selection {
        if (!window.isWhole()) {
            window.narrow(0, structure.size(holder));
        }
    }

    long size() {
        return window.isWhole() ? structure.size(holder) : window.count();
    }

    int backingArray() {
        return structure.backingArray(holder);
    }

    void forEach(EntryVisitor visitor) {
        structure.forEach(
                holder,
                window,
                switch (part) {
                    case ALL -> visitor;
                    case KEYS -> (key, value) -> visitor.entry(NONE, key);
                    case VALUES -> (key, value) -> visitor.entry(NONE, value);
                });
    }
}
