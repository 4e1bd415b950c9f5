package org.heapspy.file;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/**
 * A file among others that is not empty, and that no reader knows.
 *
 * @param format null unless it is known by name
 */
record StrayFile(String name, boolean text, @Nullable ForeignFormat format) {
    private static final Pattern MAY_HOLD_LOGS = Pattern.compile("(?i)(?:gc|\\.(?:7z|rar|tar|jfr)\\b)[^/]*$");

    /** Present if it looks like part of the run of those files. */
    Optional<Warning> lossBeside(List<SurveyedFile> read) {
        // Where a log lies among a program's output, a file of that output need have no collection.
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
