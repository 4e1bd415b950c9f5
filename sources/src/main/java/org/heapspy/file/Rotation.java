package org.heapspy.file;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** Puts the files of a log in order by their content, since their numbers are used again and again. */
final class Rotation {
    private Rotation() {}

    /**
     * The largest run among the files, and those of the VMs that came before and after it, oldest first. The runs of
     * other VMs, and other views of the same one, are left out.
     */
    static List<LogRun> runsOf(List<SurveyedFile.Log> files) {
        // Files of one name are joined first, so that the logs of two VMs do not take each other's files.
        List<LogRun> named = files.stream()
                .map(LogRun::new)
                .collect(Collectors.groupingBy(LogRun::baseName, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(alike -> joined(alike, (earlier, later) -> true).stream())
                .toList();
        List<LogRun> runs = joined(
                named,
                (earlier, later) ->
                        (earlier.end().dense() && later.start().dense()) || !earlier.leavesGapBefore(later));
        runs.sort(Comparator.comparing((LogRun run) -> run.end().ids().highest() < 0)
                .thenComparing(run -> !run.start().dense())
                .thenComparingLong(run -> -run.bytes()));
        List<LogRun> chosen = new ArrayList<>();
        for (LogRun run : runs) {
            if (chosen.isEmpty() || isRestart(run, chosen)) {
                chosen.add(run);
            }
        }
        chosen.sort(
                chosen.stream().allMatch(LogRun::isDated)
                        ? Comparator.comparingLong(run -> run.start().first())
                        : Comparator.comparing((LogRun run) -> run.baseName()
                                        .equals(run.lastFile().file().name()))
                                .thenComparingLong(run -> run.lastFile().file().modifiedMillis()));
        return chosen;
    }

    /** Each new VM keeps its predecessor's files, or has a name with its own time or process id. */
    private static boolean isRestart(LogRun run, List<LogRun> chosen) {
        LogRun largest = chosen.get(0);
        if (!run.start().format().equals(largest.start().format())) {
            return false;
        }
        return run.baseName().equals(largest.baseName())
                || (run.isDated()
                        && run.start().dense()
                        && chosen.stream().allMatch(other -> other.isDated() && !other.overlaps(run)));
    }

    private static List<LogRun> joined(List<LogRun> parts, BiPredicate<LogRun, LogRun> related) {
        Comparator<LogRun> oldestFirst = Comparator.comparingLong(
                        (LogRun run) -> run.start().first())
                .thenComparing(run -> !run.start().startsVm())
                .thenComparingLong(run -> run.end().last())
                .thenComparingLong(run -> run.end().ids().highest());
        List<LogRun> runs = new ArrayList<>();
        for (LogRun part : parts.stream().sorted(oldestFirst).toList()) {
            runs.stream()
                    .filter(run -> run.mayPrecede(part) && related.test(run, part))
                    .max(Comparator.comparing((LogRun run) -> run.end().dense())
                            .thenComparingLong(run -> run.end().last()))
                    .ifPresentOrElse(run -> run.append(part), () -> runs.add(part));
        }
        return runs;
    }
}
