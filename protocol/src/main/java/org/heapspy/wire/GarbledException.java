package org.heapspy.wire;

import java.io.IOException;
import java.util.Locale;

/** The input does not follow its format. The message is a noun phrase that names the damage. */
public final class GarbledException extends IOException {
    private static final long serialVersionUID = 1;

    public GarbledException(String fault) {
        super(fault);
    }

    /** Returns a count that was read, if it is within its limit. */
    public static int checkCount(long count, int limit, String what) throws GarbledException {
        if (count < 0 || count > limit) {
            throw new GarbledException(
                    String.format(Locale.ROOT, "%,d %s, where the limit is %,d", count, what, limit));
        }
        return (int) count;
    }
}
