package org.heapspy.recording;

import java.io.IOException;

/** A recording is of a later format than this release knows. The message follows the file's name. */
public final class NewerFormatException extends IOException {
    private static final long serialVersionUID = 1;

    NewerFormatException(int version, boolean checksumHolds) {
        super("is a recording of format version " + version + ", and this heapspy reads up to version "
                + FileHeader.VERSION + ". Open it with a newer heapspy."
                + (checksumHolds ? "" : " Its header may also just be damaged."));
    }
}
