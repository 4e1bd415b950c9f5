package org.heapspy.hotspot.lines;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.hotspot.log.GcLog;
import org.heapspy.hotspot.log.LogClock;

/**
 * The prefix and decorators of a line that is certainly from a JVM.
 *
 * @param start where the JVM's own text begins. Anything before that was added by whatever collected the line
 * @param host the decorators that are neither a time, a number, a level nor tags
 * @param number the first decorator that is a plain number, which is a pid or a thread's id; or empty
 * @param isPid whether a thread's id follows that
 * @param order its time in microseconds or, with no clock, its GC id; or -1
 * @param gcId or -1
 */
record LineHead(int start, String host, String number, boolean isPid, long order, long gcId) {
    private static final int LONGEST = 4096;
    private static final Pattern DECORATORS = Pattern.compile("(?:\\[[^\\[\\]\\s]{1,64} {0,64}]){1,16} ");
    private static final Pattern OF_JVM = Pattern.compile("\\[(?:gc[],\\s]|safepoint|\\d++[.,]\\d{3}s)");
    private static final Pattern NO_HOST = Pattern.compile("\\d[-+\\d.,:T]*(?:[mn]?s)?|trace|debug|info|warning|error");
    private static final Pattern TAGS = Pattern.compile("[a-z\\d,]+");
    private static final Pattern BEFORE_JDK_9 = Pattern.compile(
            "(?:(\\d{4}-\\d\\d-\\d\\dT[\\d:.,]{12}[-+]\\d{4}): )?(?:(\\d{1,9})[.,](\\d{3}): )?(?:#\\d+: )?"
                    + "(?:\\[(?:Full GC|GC)(?! Worker| ref-proc)|Total time for which)"
                    + "|(?:OpenJDK|Java HotSpot\\(TM\\)) [-\\w ]+ VM \\(");

    static Optional<LineHead> of(String line) {
        if (line.length() > LONGEST) {
            return Optional.empty();
        }
        int id = GcLog.idIn(line);
        long gcId = id < 0 ? -1 : Long.parseLong(line, id + 3, line.indexOf(')', id), 10);
        for (Matcher found = DECORATORS.matcher(line); found.find(); ) {
            if (found.end() == id || OF_JVM.matcher(found.group()).find()) {
                return Optional.of(decorated(line, found, gcId));
            }
        }
        if (id >= 0) {
            return Optional.of(new LineHead(id, "", "", false, gcId, gcId));
        }
        return BEFORE_JDK_9
                .matcher(line)
                .results()
                .findFirst()
                .map(found -> new LineHead(found.start(), "", "", false, microsOf(found), -1));
    }

    private static LineHead decorated(String line, MatchResult decorators, long gcId) {
        String[] words = line.substring(decorators.start() + 1, decorators.end() - 2)
                .strip()
                .split(" *]\\[");
        List<String> numbers = Stream.of(words)
                .filter(word -> word.chars().allMatch(Character::isDigit))
                .toList();
        String host = Stream.of(words)
                .limit(words.length - (TAGS.matcher(words[words.length - 1]).matches() ? 1L : 0L))
                .filter(word -> !NO_HOST.matcher(word).matches())
                .collect(Collectors.joining(" "));
        long time = LogClock.Stamp.of(line, decorators.end()).order();
        return new LineHead(
                decorators.start(),
                host,
                numbers.isEmpty() ? "" : numbers.get(0),
                numbers.size() > 1,
                time >= 0 ? time : gcId,
                gcId);
    }

    private static long microsOf(MatchResult stamp) {
        if (stamp.group(1) != null) {
            return LogClock.wallMicros(stamp.group(1));
        }
        return stamp.group(2) == null ? -1 : 1000 * Long.parseLong(stamp.group(2) + stamp.group(3));
    }
}
