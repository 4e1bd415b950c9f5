package org.heapspy.file;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.source.Warning;

/** Words the failure to read a file. */
final class FileFaults {
    private FileFaults() {}

    /** {@code outcome} is a sentence on what was read all the same. */
    static Warning warning(String name, IOException fault, String outcome) {
        return new Warning(kindOf(fault), name + " " + phrase(fault) + " " + outcome);
    }

    /** What follows the file's name, up to a full stop. */
    static String phrase(IOException fault) {
        return switch (kindOf(fault)) {
            case LIMIT_REACHED -> String.valueOf(fault.getMessage());
            case CUT_SHORT -> "is cut short.";
            case FILES_MISSING -> "cannot be opened. Check its permissions.";
            default -> "is damaged (" + fault.getMessage() + ").";
        };
    }

    private static Warning.Kind kindOf(IOException fault) {
        if (fault instanceof UnsupportedInputException) {
            return Warning.Kind.LIMIT_REACHED;
        } else if (fault instanceof EOFException) {
            return Warning.Kind.CUT_SHORT;
        }
        return fault instanceof FileSystemException ? Warning.Kind.FILES_MISSING : Warning.Kind.DAMAGED;
    }
}
