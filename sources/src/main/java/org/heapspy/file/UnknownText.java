package org.heapspy.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.heapspy.reading.UnsupportedInputException;

/** Keeps the start of a text, to identify it in the error message if no reader recognises it. */
final class UnknownText {
    private static final int MOST_LINES = 5000;
    private static final int MOST_CHARACTERS = 300;

    private static final String STATEMENT =
            "(?:(?:left|right) +)?(?:new +\\S+(?: +\\d\\S*)?|(?:root +\\S+?|\\S+\\.\\S+?) *= *\\S+"
                    + "|gc(?: +(?:young|start|finish|step(?: +\\d+)?))?|(?:say|predict) *[\"“].*|predict|expect +\\w+ .*) *(?:#.*)?";
    private static final String LESSON_STATEMENT = "(?:title|watch) .*|(?:run|then) +\\S+|at +\\S+ .*(?:say|predict).*";
    private static final String JVM_LINE = "\\[ *\\d+[.,]\\d+s *]|\\[(?:info|debug|trace) *]|^\\[\\d{4}-\\d\\d-\\d\\dT"
            + "|GC log file created|^CommandLine flags: |Metaspace +used ";

    private final List<String> lines = new ArrayList<>();

    void line(String line) {
        if (lines.size() < MOST_LINES) {
            lines.add(line.substring(0, Math.min(line.length(), MOST_CHARACTERS)));
        }
    }

    Optional<ForeignFormat> format() {
        return ForeignFormat.ofLines(lines).or(this::script);
    }

    Optional<UnsupportedInputException> refusal() {
        return format().map(ForeignFormat::refusal);
    }

    /** A file of a rotated log may hold only a header, the heap's summary at exit, or the lines of other tags. */
    boolean isJvmLogWithoutCollections() {
        return hasLineWith(JVM_LINE) && !hasLineWith("GC\\(\\d|\\[(?:Full.)?GC\\W");
    }

    /** A script may contain errors, so it is enough that most of its lines are statements. */
    private Optional<ForeignFormat> script() {
        List<String> code = lines.stream()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList();
        long statements = code.stream()
                .filter(Pattern.compile(STATEMENT + "|" + LESSON_STATEMENT).asMatchPredicate())
                .count();
        if (2 * statements <= code.size()) {
            return Optional.empty();
        } else if (hasLineWith("^\\s*run +\\S")) {
            return Optional.of(ForeignFormat.LESSON);
        }
        return Optional.of(ForeignFormat.SCENARIO).filter(scenario -> hasLineWith("^\\s*new +\\S"));
    }

    private boolean hasLineWith(String sign) {
        return lines.stream().anyMatch(Pattern.compile(sign).asPredicate());
    }
}
