package org.heapspy.file;

import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.source.Warning;

/** Classifies the failures to read a file. */
final class FileFaults {
    private FileFaults() {}

    static Warning warning(String name, IOException fault) {
        return Warning.of(kindOf(fault), name, requireNonNullElse(fault.getMessage(), ""));
    }

    /** The rest of an error message that starts with the file's name. */
    static String phrase(IOException fault) {
        return switch (kindOf(fault)) {
            case FILE_PAST_LIMIT -> String.valueOf(fault.getMessage());
            case FILE_CUT_SHORT -> "is cut short.";
            case FILE_UNREADABLE -> "cannot be opened. Check its permissions.";
            default -> "is damaged (" + fault.getMessage() + ").";
        };
    }

    private static Warning.Kind kindOf(IOException fault) {
        if (fault instanceof UnsupportedInputException) {
            return Warning.Kind.FILE_PAST_LIMIT;
        } else if (fault instanceof EOFException) {
            return Warning.Kind.FILE_CUT_SHORT;
        }
        return fault instanceof FileSystemException ? Warning.Kind.FILE_UNREADABLE : Warning.Kind.FILE_DAMAGED;
    }
}
