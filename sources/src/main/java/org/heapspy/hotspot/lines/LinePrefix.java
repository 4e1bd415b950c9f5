package org.heapspy.hotspot.lines;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a collector of logs, such as kubectl, Docker Compose, syslog or an export as CSV, puts before one program's lines. */
final class LinePrefix {
    /** The parts that differ between the lines of one program: times, counters, levels, streams and rotated files. */
    private static final Pattern VARYING = Pattern.compile("(?:\\d{4}[-/]\\d\\d[-/]\\d\\d[T_]?|\\d\\d?/\\d\\d?/\\d{4}"
            + "|\\d\\d?:\\d\\d:\\d\\d(?:[.,]\\d+)?(?:Z| ?[AP]M|[-+]\\d\\d:?\\d\\d)?"
            + "|\\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +\\d\\d?\\b|\\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\\b"
            + "|(?<![\\w\\[.=-])\\d+(?:\\.\\d+)?(?![\\w.-])|\\.\\d+(?:\\.current)?(?:\\.gz)?(?=:)"
            + "|\\b(?i:std(?:out|err)(?: [FP]\\b)?|info|warn(?:ing)?|error|debug|out|err)\\b(?![-_/.]))");

    private static final Pattern ESCAPE = Pattern.compile("\"\"|\\\\u(\\p{XDigit}{4})|\\\\(.)|\"");

    /** Empty if it has nothing but varying parts. */
    final String name;

    private final Pattern pattern;

    LinePrefix(String line, LineHead head) {
        String prefix = line.substring(0, head.start() - (line.startsWith("\"", head.start() - 1) ? 1 : 0));
        String[] fixed = VARYING.split(prefix, -1);
        name = String.join(" ", fixed)
                .replaceAll("[\\s,;|\"{}]+", " ")
                .replaceAll("^[\\s:\\[\\]]+|[\\s:]+$", "")
                .replaceFirst("^([^\\[]*)]$", "$1");
        pattern = Pattern.compile(Stream.of(fixed).map(Pattern::quote).collect(Collectors.joining(VARYING.pattern())));
    }

    /** The rest of the line, if it has this prefix. */
    Optional<String> strip(String line) {
        Matcher found = pattern.matcher(line);
        return found.lookingAt() ? Optional.of(unquoted(line, found.end())) : Optional.empty();
    }

    /** The text from a position on, or the content of the CSV cell or the JSON string that starts there. */
    static String unquoted(String line, int from) {
        if (!line.startsWith("\"", from)) {
            return line.substring(from);
        }
        var text = new StringBuilder();
        int at = from + 1;
        for (Matcher found = ESCAPE.matcher(line).region(at, line.length()); found.find(); at = found.end()) {
            text.append(line, at, found.start());
            if (found.group().equals("\"")) {
                return text.toString();
            } else if (found.group(1) != null) {
                text.append((char) Integer.parseInt(found.group(1), 16));
            } else if (!"n".equals(found.group(2)) && !"r".equals(found.group(2))) {
                text.append(found.group().charAt(1));
            }
        }
        return text.append(line, at, line.length()).toString();
    }
}
