package org.heapspy.recording;

import java.io.IOException;
import java.util.function.BiPredicate;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.SpaceLayout;
import org.jspecify.annotations.Nullable;

/** Reads frames in any order, for one thread. Going forwards continues from the frame before; anything else starts at a key. */
public final class FrameSeeker {
    private final FrameDecoder decoder;
    private @Nullable FrameFile current;
    private int decoded;

    /** Only the streams that are wanted, by their space and position, get values. */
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
            RecordHeader chunk = file.header(offset);
            decoder.apply(chunk.kind(), file.front(chunk, offset), file.back(chunk, offset));
        }
        return decoder.readShared();
    }
}
