package org.heapspy.recording;

import java.io.IOException;
import java.util.function.BiPredicate;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.SpaceLayout;
import org.jspecify.annotations.Nullable;

/**
 * Reads frames in any order, for one thread. Going forwards continues from the frame before; anything else starts
 * at a key.
 */
public final class FrameSeeker {
    private final FrameDecoder decoder;
    private @Nullable FrameFile current;
    private int decoded;

    /** Decodes values only for the streams that {@code wanted} accepts, given their space and position. */
    public FrameSeeker(Run run, BiPredicate<SpaceLayout, Integer> wanted, boolean withObjects) {
        decoder = new FrameDecoder(run, wanted, withObjects);
    }

    public Frame read(FrameFile file, int position) throws IOException {
        readShared(file, position);
        return decoder.share();
    }

    /** Faster than {@link #read}, but the frame is valid only until the next call. */
    public Frame readShared(FrameFile file, int position) throws IOException {
        int key = file.keyAtOrBefore(position);
        if (file != current || !decoder.hasFrame() || decoded > position || decoded < key) {
            decoder.forget();
            current = file;
            decoded = key - 1;
        }
        for (; decoded < position; decoded++) {
            long offset = file.offset(decoded + 1);
            RecordHeader record = file.header(offset);
            decoder.apply(record.kind(), file.front(record, offset), file.back(record, offset));
        }
        return decoder.readShared();
    }
}
