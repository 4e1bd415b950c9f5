package org.heapspy.file;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Orders the files of a log by their content, since rotation reuses their numbers. */
final class Rotation {
    private static final Pattern WORD_WITH_DIGITS = Pattern.compile("\\p{Alpha}*+\\d\\p{Alnum}*+");

    private Rotation() {}

    /**
     * The largest log among the files, and those of the same program's other processes, oldest first. Other programs'
     * logs, and second logs of the same process, are left out.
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
        List<LogRun> runs = joined(named, Rotation::continuesUnderAnotherName);
        runs.sort(Comparator.comparing((LogRun run) -> run.end().ids().highest() < 0)
                .thenComparing(run -> !run.start().dense())
                .thenComparingLong(run -> -run.bytes()));
        List<LogRun> chosen = new ArrayList<>();
        for (LogRun run : runs) {
            if (chosen.isEmpty() || isAnotherProcess(run, chosen)) {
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

    /** Files with unrelated names are joined only if their GC ids continue without a gap. */
    private static boolean continuesUnderAnotherName(LogRun earlier, LogRun later) {
        return earlier.goesStraightOnIn(later)
                || (isOfOneProgram(earlier, later)
                        && earlier.folder().equals(later.folder())
                        && earlier.end().dense()
                        && later.start().dense());
    }

    private static boolean isAnotherProcess(LogRun run, List<LogRun> chosen) {
        LogRun largest = chosen.get(0);
        return run.start().format().equals(largest.start().format())
                && (run.baseName().equals(largest.baseName())
                        || (run.start().dense()
                                && isOfOneProgram(run, largest)
                                && chosen.stream().noneMatch(run::isViewOf)));
    }

    /**
     * The logs of a restart or a replica have the same name, apart from a time, a pid, a pod's suffix or the folder.
     */
    private static boolean isOfOneProgram(LogRun one, LogRun other) {
        return programOf(one).equals(programOf(other));
    }

    private static String programOf(LogRun run) {
        String name = run.baseName();
        return WORD_WITH_DIGITS
                .matcher(name.substring(name.lastIndexOf('/') + 1))
                .replaceAll(found ->
                        found.group().matches("\\p{Alpha}+\\d+") ? found.group().replaceAll("\\d", "") : "");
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
