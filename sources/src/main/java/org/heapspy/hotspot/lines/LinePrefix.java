package org.heapspy.hotspot.lines;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a collector of logs, such as kubectl, Docker Compose, syslog or an export as CSV, puts before one program's lines. */
final class LinePrefix {
    /** The parts that differ between the lines of one program: times, counters, levels, streams and rotated files. */
    private static final Pattern VARYING = Pattern.compile("(?:\\d{4}[-/]\\d\\d[-/]\\d\\d[T_]?|\\d\\d?/\\d\\d?/\\d{4}"
            + "|\\d\\d?:\\d\\d:\\d\\d(?:[.,]\\d+)?(?:Z| ?[AP]M|[-+]\\d\\d:?\\d\\d)?"
            + "|\\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +\\d\\d?\\b|\\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\\b"
            + "|(?<![\\w\\[.=-])\\d+(?:\\.\\d+)?(?![\\w.-])|\\.\\d+(?:\\.current)?(?:\\.gz)?(?=:)"
            + "|\\b(?i:std(?:out|err)(?: [FP]\\b)?|info|warn(?:ing)?|error|debug|out|err)\\b(?![-_/.]))");

    /** A regular expression with many more parts would overflow the stack. */
    private static final int MOST_PARTS = 64;

    private static final char ANY_DIGIT = 0;

    private static final Pattern JSON_KEY = Pattern.compile("\"[^\"]{0,64}\" ?:");

    private final String name;

    private final Pattern pattern;

    /** The first line's prefix, with {@link #ANY_DIGIT} for each digit that may vary. Most lines fit it, and need no pattern. */
    private final char[] usual;

    LinePrefix(String line, LineHead head) {
        String prefix = line.substring(0, Cell.startOf(line, head));
        name = nameIn(prefix);
        usual = prefix.toCharArray();
        VARYING.matcher(prefix)
                .results()
                .flatMapToInt(part -> IntStream.range(part.start(), part.end()))
                .filter(at -> Character.isDigit(usual[at]))
                .forEach(at -> usual[at] = ANY_DIGIT);
        pattern = Pattern.compile(Stream.of(VARYING.split(prefix, MOST_PARTS))
                .map(Pattern::quote)
                .collect(Collectors.joining(VARYING.pattern())));
    }

    /** The rest of the line, if it has this prefix. */
    Optional<Cell> strip(String line) {
        if (hasUsualPrefix(line)) {
            return Optional.of(Cell.at(line, usual.length));
        }
        Matcher found = pattern.matcher(line);
        return found.lookingAt() ? Optional.of(Cell.at(line, found.end())) : Optional.empty();
    }

    /** The name of the program that wrote the line. Empty if everything around the JVM's text varies. */
    String nameWith(Cell cell) {
        return cell.rest().isEmpty() ? name : (name + " " + nameIn(cell.rest())).strip();
    }

    private boolean hasUsualPrefix(String line) {
        boolean fits = line.length() > usual.length && !Character.isDigit(line.charAt(usual.length));
        for (int at = 0; fits && at < usual.length; at++) {
            fits = usual[at] == ANY_DIGIT ? Character.isDigit(line.charAt(at)) : usual[at] == line.charAt(at);
        }
        return fits;
    }

    private static String nameIn(String text) {
        return VARYING.matcher(JSON_KEY.matcher(text).replaceAll(" "))
                .replaceAll(" ")
                .replaceAll("[\\s,;|\"{}]+", " ")
                .replaceAll("^[\\s:\\[\\]]+|[\\s:]+$", "")
                .replaceFirst("^([^\\[]*)]$", "$1");
    }
}
