package org.heapspy.file;

import org.heapspy.reading.LogExtent;

/** A file that heapspy can read. */
sealed interface SurveyedFile {
    InputFile file();

    /** The unpacked size. */
    long bytes();

    record Log(@Override InputFile file, @Override long bytes, LogExtent extent) implements SurveyedFile {}

    record NonText(@Override InputFile file, @Override long bytes, byte[] head) implements SurveyedFile {}
}
