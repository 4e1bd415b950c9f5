package org.heapspy.netbeans;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.heapspy.wire.GarbledException;

/** One thread's calls, as nodes that give the offsets of their children. */
final class CallTree {
    private static final int SHORTEST_NODE = 18;
    private static final int LARGEST_SHORT_OFFSET = 0xffffff;

    private final byte[] bytes;
    private final int nodeBytes;
    private final int offsetBytes;
    private int nodesLeft;

    private static final class Visit {
        final MethodTotals method;
        long nextOffsetAt;
        long childrenLeft;

        Visit(MethodTotals method, long nextOffsetAt, long childrenLeft) {
            this.method = method;
            this.nextOffsetAt = nextOffsetAt;
            this.childrenLeft = childrenLeft;
        }
    }

    CallTree(byte[] bytes, int nodeBytes) throws GarbledException {
        if (nodeBytes < SHORTEST_NODE) {
            throw new GarbledException("an incorrect length of a call tree's nodes");
        }
        this.bytes = bytes;
        this.nodeBytes = nodeBytes;
        offsetBytes = bytes.length > LARGEST_SHORT_OFFSET ? 4 : 3;
        nodesLeft = bytes.length / nodeBytes;
    }

    void addTo(List<MethodTotals> methods) throws IOException {
        Deque<Visit> path = new ArrayDeque<>(bytes.length == 0 ? List.of() : List.of(enter(0, methods)));
        for (Visit visit = path.peek(); visit != null; visit = path.peek()) {
            if (visit.childrenLeft-- > 0) {
                path.push(enter(number(visit.nextOffsetAt, offsetBytes), methods));
                Profile.checkDepth(path.size());
                visit.nextOffsetAt += offsetBytes;
            } else {
                path.pop().method.leave();
            }
        }
    }

    private Visit enter(long at, List<MethodTotals> methods) throws GarbledException {
        if (nodesLeft-- == 0) {
            throw new GarbledException("a call tree that leads back into itself");
        }
        MethodTotals method =
                methods.get(GarbledException.checkCount(number(at, 2), methods.size() - 1, "as a method's id"));
        method.enter(number(at + 2, 4), number(at + 6, 5), number(at + 11, 5));
        return new Visit(method, at + nodeBytes, number(at + nodeBytes - 2, 2));
    }

    private long number(long at, int length) throws GarbledException {
        if (at + length > bytes.length) {
            throw new GarbledException("an incorrect offset in a call tree");
        }
        long value = 0;
        for (int i = 0; i < length; i++) {
            value = value << 8 | (bytes[(int) at + i] & 0xff);
        }
        return value;
    }
}
