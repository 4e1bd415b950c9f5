package org.heapspy.file;

import java.util.ArrayList;
import java.util.List;
import org.heapspy.reading.LogExtent;
import org.heapspy.source.Warning;

/** Files that continue each other, oldest first. */
final class LogRun {
    /** Timestamps can be this far out of order, since threads read the clock before they get their turn to write. */
    private static final long MOST_DISORDER_MICROS = 5000;

    private final List<SurveyedFile.Log> files = new ArrayList<>();
    private final List<Warning> gaps = new ArrayList<>();
    private long highestId;
    private long bytes;

    LogRun(SurveyedFile.Log file) {
        files.add(file);
        highestId = file.extent().ids().highest();
        bytes = file.bytes();
    }

    List<SurveyedFile.Log> files() {
        return files;
    }

    List<Warning> gaps() {
        return gaps;
    }

    long bytes() {
        return bytes;
    }

    LogExtent start() {
        return files.get(0).extent();
    }

    LogExtent end() {
        return lastFile().extent();
    }

    SurveyedFile.Log lastFile() {
        return files.get(files.size() - 1);
    }

    String baseName() {
        return RotatedNames.baseOf(lastFile().file().name());
    }

    boolean isDated() {
        return start().clock() == LogExtent.Clock.DATE;
    }

    boolean mayPrecede(LogRun next) {
        long disorder = end().clock() == LogExtent.Clock.NONE ? 0 : MOST_DISORDER_MICROS;
        return !next.start().startsVm()
                && next.start().format().equals(end().format())
                && next.start().clock() == end().clock()
                && end().last() <= next.start().first() + disorder;
    }

    boolean leavesGapBefore(LogRun next) {
        return next.start().ids().leaveGapAfter(highestId) && highestId >= 0;
    }

    boolean goesStraightOnIn(LogRun next) {
        return highestId >= 0 && next.start().ids().highest() >= highestId && !leavesGapBefore(next);
    }

    /** Whether this is a second log of the same process, with the same start, end and highest id. */
    boolean isViewOf(LogRun other) {
        return start().clock() == other.start().clock()
                && highestId == other.highestId
                && Math.abs(start().first() - other.start().first()) <= MOST_DISORDER_MICROS
                && Math.abs(end().last() - other.end().last()) <= MOST_DISORDER_MICROS;
    }

    String folder() {
        return baseName().substring(0, baseName().lastIndexOf('/') + 1);
    }

    void append(LogRun next) {
        if (leavesGapBefore(next)) {
            gaps.add(Warning.of(
                            Warning.Kind.ROTATED_FILE_MISSING,
                            lastFile().file().name(),
                            next.files.get(0).file().name())
                    .counting(highestId));
        }
        files.addAll(next.files);
        gaps.addAll(next.gaps);
        bytes += next.bytes;
        highestId = next.end().ids().hasRestart() ? next.highestId : Math.max(highestId, next.highestId);
    }
}
