package org.heapspy.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** An append-only list with one writer thread. Any thread may keep an immutable snapshot of it. */
public final class GrowingList<T> {
    private Object[] items = new Object[4];
    private List<T> view = List.of();

    public void add(T item) {
        int size = view.size();
        items = size < items.length ? items : Arrays.copyOf(items, 2 * size);
        items[size] = item;
        @SuppressWarnings("unchecked")
        var all = (List<T>) Arrays.asList(items);
        view = Collections.unmodifiableList(all.subList(0, size + 1));
    }

    public List<T> view() {
        return view;
    }
}
