package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

/** What a collection shows of the one that really holds its entries, which may be itself. */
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
