package org.heapspy.netbeans;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.heapspy.wire.GarbledException;

/** The trees of allocating methods. They have no length, so they must be walked to reach the counts behind them. */
final class AllocationStacks {
    private static final int PLAIN = 1;
    private static final int WITH_LIVENESS = 3;

    private static final class Node {
        final int kind;
        int childrenLeft;

        Node(int kind, Payload in) throws IOException {
            if (kind < PLAIN || kind > WITH_LIVENESS) {
                throw new GarbledException("a call of the unknown kind " + kind);
            }
            this.kind = kind;
            in.data.readInt();
            childrenLeft = in.count(3 * Integer.BYTES, "callers");
        }
    }

    private AllocationStacks() {}

    static void skip(Payload in) throws IOException {
        for (int slots = in.count(Integer.BYTES, "trees"); slots > 0; slots--) {
            int kind = in.data.readInt();
            if (kind != 0) {
                skipTree(new Node(kind, in), in);
            }
        }
        if (in.data.readBoolean()) {
            in.skipNBytes(3 * Integer.BYTES);
            for (int methods = in.count(10, "methods"); methods > 0; methods--) {
                in.data.readInt();
                for (int part = 0; part < 3; part++) {
                    in.skipNBytes(in.data.readUnsignedShort());
                }
            }
        }
    }

    private static void skipTree(Node root, Payload in) throws IOException {
        Deque<Node> path = new ArrayDeque<>(List.of(root));
        for (Node node = path.peek(); node != null; node = path.peek()) {
            if (node.childrenLeft-- > 0) {
                path.push(new Node(in.data.readInt(), in));
                Profile.checkDepth(path.size());
            } else if (path.pop().kind != PLAIN) {
                in.skipNBytes(2 * Long.BYTES);
                in.skipNBytes(node.kind == WITH_LIVENESS ? (long) in.count(Long.BYTES, "ages") * Long.BYTES : 0);
            }
        }
    }
}
