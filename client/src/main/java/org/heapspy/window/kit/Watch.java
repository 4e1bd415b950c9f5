package org.heapspy.window.kit;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells a polled view whether what it shows has changed. */
public final class Watch {
    private @Nullable List<@Nullable Object> seen;

    public boolean changed(@Nullable Object... inputs) {
        List<@Nullable Object> now = Arrays.asList(inputs);
        boolean changed = !now.equals(seen);
        seen = now;
        return changed;
    }

    public void forget() {
        seen = null;
    }
}
