package org.heapspy.netbeans;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.compose.AllocationSites;
import org.heapspy.compose.ClassNames;
import org.heapspy.model.Report;
import org.heapspy.wire.GarbledException;

/**
 * The call trees of allocations, one per class. A root's children are the allocating methods, and their children are
 * the callers.
 */
final class AllocationStacks {
    private static final int PLAIN = 1;
    private static final int WITH_LIVENESS = 3;

    /** Holds method ids, since the method names come after the trees in the file. */
    private record Stack(int classId, List<Integer> methodIds) {}

    private static final Stack OTHERS = new Stack(-1, List.of());

    private record Call(int kind, Stack stack, int callersLeft) {}

    private final Map<Stack, Long> bytes = new HashMap<>();
    private final Map<Integer, String> methods = new HashMap<>();

    void read(Payload in) throws IOException {
        int slots = in.count(Integer.BYTES, "trees");
        for (int classId = 0; classId < slots; classId++) {
            int kind = in.data.readInt();
            if (kind != 0) {
                readTree(classId, kind, in);
            }
        }
        bytes.keySet().forEach(stack -> stack.methodIds.forEach(id -> methods.put(id, "(unknown method)")));
        if (in.data.readBoolean()) {
            in.skipNBytes(3 * Integer.BYTES);
            for (int left = in.count(10, "methods"); left > 0; left--) {
                methods.replace(in.data.readInt(), ClassNames.source(in.text()) + "." + in.text());
                in.skipNBytes(in.data.readUnsignedShort());
            }
        }
    }

    /** {@code classes} is indexed by class id. Empty if the profiler recorded no stacks. */
    Optional<Report> report(List<Report.ClassRow> classes) {
        Map<AllocationSites.Site, Long> sites = new HashMap<>();
        bytes.forEach((stack, sum) -> sites.merge(siteOf(stack, classes), sum, Long::sum));
        return methods.isEmpty()
                ? Optional.empty()
                : Optional.of(new Report.Allocations(
                        AllocationSites.largest(sites, false).toList()));
    }

    private AllocationSites.Site siteOf(Stack stack, List<Report.ClassRow> classes) {
        if (stack.equals(OTHERS) || stack.classId >= classes.size()) {
            return AllocationSites.OTHERS;
        }
        return new AllocationSites.Site(
                classes.get(stack.classId).name(),
                stack.methodIds.stream().map(methods::get).toList());
    }

    private void readTree(int classId, int rootKind, Payload in) throws IOException {
        in.skipNBytes(Integer.BYTES);
        Deque<Call> path = new ArrayDeque<>(List.of(call(rootKind, new Stack(classId, List.of()), in)));
        while (!path.isEmpty()) {
            Call call = path.pop();
            if (call.callersLeft > 0) {
                path.push(new Call(call.kind, call.stack, call.callersLeft - 1));
                path.push(call(in.data.readInt(), calledBy(call.stack, in.data.readInt()), in));
                Profile.checkDepth(path.size());
            } else if (call.kind != PLAIN) {
                readFigures(call, in);
            }
        }
    }

    private void readFigures(Call call, Payload in) throws IOException {
        in.skipNBytes(Long.BYTES);
        long size = in.data.readLong();
        if (size > 0) {
            AllocationSites.add(bytes, call.stack, OTHERS, size);
        }
        in.skipNBytes(call.kind == WITH_LIVENESS ? (long) in.count(Long.BYTES, "ages") * Long.BYTES : 0);
    }

    private static Call call(int kind, Stack stack, Payload in) throws IOException {
        if (kind < PLAIN || kind > WITH_LIVENESS) {
            throw new GarbledException("a call of the unknown kind " + kind);
        }
        return new Call(kind, stack, in.count(3 * Integer.BYTES, "callers"));
    }

    private static Stack calledBy(Stack stack, int methodId) {
        if (stack.methodIds.size() == AllocationSites.DEPTH) {
            return stack;
        }
        List<Integer> longer = new ArrayList<>(stack.methodIds);
        longer.add(methodId);
        return new Stack(stack.classId, longer);
    }
}
