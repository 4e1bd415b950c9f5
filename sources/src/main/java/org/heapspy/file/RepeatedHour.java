package org.heapspy.file;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.reading.LocalTimes;
import org.heapspy.reading.LogExtent;

/** Keeps files with local dates in order when the clock is set back, by holding their time until it catches up. */
final class RepeatedHour {
    private RepeatedHour() {}

    static List<SurveyedFile.Log> corrected(List<SurveyedFile.Log> files) {
        List<SurveyedFile.Log> local = new ArrayList<>();
        files.stream()
                .filter(file -> file.extent().local() != null)
                .sorted(Comparator.comparingLong(file -> timesOf(file).firstId()))
                .forEachOrdered(file -> local.add(after(local, file)));
        return Stream.concat(files.stream().filter(file -> file.extent().local() == null), local.stream())
                .toList();
    }

    private static SurveyedFile.Log after(List<SurveyedFile.Log> lowerIds, SurveyedFile.Log file) {
        LogExtent extent = file.extent();
        String base = RotatedNames.baseOf(file.file().name());
        long first = lowerIds.stream()
                .filter(earlier -> earlier.extent().last() > extent.first()
                        && earlier.extent().ids().highest() < timesOf(file).firstId()
                        && RotatedNames.baseOf(earlier.file().name()).equals(base)
                        && timesOf(file).comeAfter(timesOf(earlier)))
                .mapToLong(earlier -> earlier.extent().last())
                .max()
                .orElse(extent.first());
        return new SurveyedFile.Log(file.file(), file.bytes(), extent.notBefore(first));
    }

    private static LocalTimes timesOf(SurveyedFile.Log file) {
        return requireNonNull(file.extent().local());
    }
}
