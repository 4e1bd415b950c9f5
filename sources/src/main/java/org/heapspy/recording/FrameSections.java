package org.heapspy.recording;

import java.util.ArrayList;
import java.util.List;
import org.heapspy.model.Accuracy;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.Narration;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.RuntimeHeapBuilder;
import org.heapspy.model.Score;
import org.heapspy.model.Space;
import org.heapspy.wire.GarbledException;
import org.jspecify.annotations.Nullable;

/** The sections after a frame's spaces. Each block has a code, and a reader skips the codes that it does not know. */
final class FrameSections {
    private static final int ACCURACY = 0;
    private static final int NARRATION = 1;
    private static final int OBJECTS = 2;
    private static final int RUNTIME_OBJECTS = 3;

    private final FieldWriter accuracies = new FieldWriter();
    private @Nullable ObjectTable lastTable;
    /** Not every frame lists its objects, so this may be older than the previous frame. */
    private @Nullable RuntimeHeap lastHeap;

    private @Nullable RuntimeHeapBuilder builder;

    /** Call before a key frame, which must not depend on earlier frames. */
    void restart() {
        lastTable = null;
        lastHeap = null;
        builder = null;
    }

    boolean hasRuntimeObjects() {
        return lastHeap != null;
    }

    /** A Java heap's objects are not stored, since they are too many and hold the program's values. */
    void write(Frame frame, FieldWriter out) {
        ObjectTable before = lastTable;
        lastTable = frame.objects() instanceof ObjectTable table ? table : null;
        boolean inexact = false;
        for (Space space : frame.spaces()) {
            inexact |= space.accuracy() != Accuracy.EXACT;
        }
        Narration narration = frame.narration();
        out.number((inexact ? 1 : 0)
                + (narration == null ? 0 : 1)
                + (lastTable != null || frame.objects() instanceof RuntimeHeap ? 1 : 0));
        if (frame.objects() instanceof RuntimeHeap heap) {
            out.number(RUNTIME_OBJECTS).nested(block -> RuntimeHeapCodec.write(heap, lastHeap, block));
            lastHeap = heap;
        }
        if (frame.objects() instanceof ObjectTable objects) {
            out.number(OBJECTS).nested(block -> ObjectCodec.write(objects, before, block));
        }
        if (inexact) {
            accuracies.clear();
            frame.spaces().forEach(space -> accuracies.choice(space.accuracy()));
            out.number(ACCURACY).block(accuracies.view());
        }
        if (narration != null) {
            Score score = narration.score();
            out.number(NARRATION)
                    .nested(block -> block.text(narration.caption())
                            .number(score.allocatedBytes())
                            .number(score.collections())
                            .number(score.tracedBytes())
                            .number(score.movedBytes())
                            .number(score.longestPause())
                            .number(score.latestPause())
                            .number(score.peakBytes()));
        }
    }

    Frame read(Frame frame, boolean withObjects, FieldReader in) throws GarbledException {
        ObjectTable before = lastTable;
        lastTable = null;
        HeapSnapshot objects = null;
        List<Space> spaces = new ArrayList<>(frame.spaces());
        Narration narration = null;
        for (int left = in.items(); left > 0; left--) {
            long code = in.number();
            var block = new FieldReader(in.block());
            if (code == ACCURACY) {
                for (int at = 0; at < spaces.size(); at++) {
                    spaces.set(at, spaces.get(at).withAccuracy(block.choice(Accuracy.class)));
                }
            } else if (code == OBJECTS && withObjects) {
                lastTable = ObjectCodec.read(block, before);
                objects = lastTable;
            } else if (code == RUNTIME_OBJECTS && withObjects) {
                builder = builder == null ? new RuntimeHeapBuilder() : builder;
                lastHeap = RuntimeHeapCodec.read(block, lastHeap, builder);
                objects = lastHeap.within(frame.layouts());
            } else if (code == NARRATION) {
                narration = new Narration(
                        block.text(),
                        new Score(
                                block.number(),
                                block.number(),
                                block.number(),
                                block.number(),
                                block.number(),
                                block.number(),
                                block.number()));
            }
        }
        return new Frame(frame.safepoint(), frame.counts(), spaces, frame.readings(), narration, objects);
    }
}
