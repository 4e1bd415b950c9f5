package org.heapspy.model;

import java.util.AbstractList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The roots of a graph. There may be millions, and reading a root's name may need the file, so searches use only
 * {@link #kind} and {@link #object}.
 */
public abstract class Roots extends AbstractList<Root> {
    public static Roots of(List<Root> roots) {
        return new Roots() {
            @Override
            public Root get(int root) {
                return roots.get(root);
            }

            @Override
            public int size() {
                return roots.size();
            }
        };
    }

    public int object(int root) {
        return get(root).object();
    }

    /**
     * The roots that are local variables, the longest-lived first: a thread's outer frames before its inner ones, and
     * an older thread before a newer one.
     */
    public IntStream localVariables() {
        return IntStream.iterate(size() - 1, root -> root >= 0, root -> root - 1)
                .filter(root -> kind(root) == Root.Kind.LOCAL_VARIABLE);
    }

    public Root.Kind kind(int root) {
        return get(root).kind();
    }
}
