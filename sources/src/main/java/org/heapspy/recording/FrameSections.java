package org.heapspy.recording;

import java.util.ArrayList;
import java.util.List;
import org.heapspy.model.Accuracy;
import org.heapspy.model.Frame;
import org.heapspy.model.Narration;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.Score;
import org.heapspy.model.Space;
import org.heapspy.wire.GarbledException;
import org.jspecify.annotations.Nullable;

/** What follows a frame's spaces: a list of blocks, each with a code, of which a reader passes over those that it does not know. */
final class FrameSections {
    private static final int ACCURACY = 0;
    private static final int NARRATION = 1;
    private static final int OBJECTS = 2;

    private FrameSections() {}

    /** {@code before} is null for a key. Only a simulator's objects are stored, since those of a real heap are too many. */
    static void write(Frame frame, @Nullable ObjectTable before, FieldWriter out) {
        boolean inexact = frame.spaces().stream().anyMatch(space -> space.accuracy() != Accuracy.EXACT);
        Narration narration = frame.narration();
        out.number((inexact ? 1 : 0) + (narration == null ? 0 : 1) + (frame.objects() instanceof ObjectTable ? 1 : 0));
        if (frame.objects() instanceof ObjectTable objects) {
            out.number(OBJECTS).nested(block -> ObjectCodec.write(objects, before, block));
        }
        if (inexact) {
            out.number(ACCURACY).nested(block -> frame.spaces().forEach(space -> block.choice(space.accuracy())));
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

    static Frame read(Frame frame, @Nullable ObjectTable before, boolean withObjects, FieldReader in)
            throws GarbledException {
        ObjectTable objects = null;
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
                objects = ObjectCodec.read(block, before);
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
