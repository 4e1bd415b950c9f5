package org.heapspy.hotspot.live;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A marker: a line that the VM thread logs as it begins or ends an operation. Its stamp is the same in every output.
 *
 * @param collects whether the operation is a collector's, by its name
 */
record VmOperationLine(long stamp, boolean ends, boolean inVmSafepoint, boolean collects) {
    private static final Pattern LINE = Pattern.compile("\\[ *(\\d{1,18})ns *] (begin|end) VM_Operation");
    private static final Pattern OF_COLLECTOR =
            Pattern.compile("\\): (G1|Parallel|Gen|Serial|Shenandoah|[XZ][A-Z]|CollectFor)");

    static @Nullable VmOperationLine in(String line) {
        Matcher found = line.contains(" VM_Operation") ? LINE.matcher(line) : null;
        return found == null || !found.find()
                ? null
                : new VmOperationLine(
                        Long.parseLong(found.group(1)),
                        found.group(2).equals("end"),
                        line.contains("mode: safepoint"),
                        OF_COLLECTOR.matcher(line).find());
    }

    boolean beginsVmSafepoint() {
        return inVmSafepoint && !ends;
    }

    boolean endsVmSafepoint() {
        return inVmSafepoint && ends;
    }
}
