package org.heapspy.file;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/**
 * A non-empty file in a folder or archive that no reader recognises.
 *
 * @param format null unless it is a known foreign format
 */
record StrayFile(String name, boolean text, @Nullable ForeignFormat format) {
    private static final Pattern MAY_HOLD_LOGS = Pattern.compile("(?i)(?:gc|\\.(?:7z|rar|tar|jfr)\\b)[^/]*$");

    /** A warning, if this file looks like part of the same run as the files that were read. */
    Optional<Warning> lossBeside(List<SurveyedFile> read) {
        // If the log is mixed into a program's output, a file of that output may simply have no collections.
        boolean namedAlike = read.stream()
                .filter(file -> !(text
                        && file instanceof SurveyedFile.Log log
                        && !log.extent().dense()))
                .anyMatch(file -> withoutNumbers(file.file().name()).equalsIgnoreCase(withoutNumbers(name)));
        if (format == null) {
            return Optional.of(Warning.of(Warning.Kind.FILE_NOT_RECOGNISED, name))
                    .filter(loss -> namedAlike);
        }
        return Optional.of(Warning.of(Warning.Kind.FILE_OF_OTHER_FORMAT, name, format.name(), format.advice()))
                .filter(loss -> namedAlike
                        || (format.packing() && MAY_HOLD_LOGS.matcher(name).find()));
    }

    /** The files of a run may differ by a date or a process id anywhere in their names. */
    private static String withoutNumbers(String name) {
        return RotatedNames.baseOf(name).replaceAll("\\d+", "0");
    }
}
