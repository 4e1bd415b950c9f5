package org.heapspy.openj9.verbose;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.model.Readings;
import org.heapspy.source.Warning;

/**
 * Extracts the tags from a log's lines. An XML parser would reject real logs, which are mixed with program output,
 * start over at each restart, and are seldom closed. Entities are never expanded, and no other file is read.
 */
final class Tags {
    private static final Pattern TAG = Pattern.compile("<(/?[a-z][a-z-]*+)([\\s/][^<>]*+)?+>");
    private static final Pattern ATTRIBUTE = Pattern.compile("\\s([\\w-]++)\\s*+=\\s*+([\"'])(.*?)\\2");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("[1-9]\\d{0,17}|0|0x\\p{XDigit}{1,15}");
    private static final Pattern DECIMAL = Pattern.compile("\\d{1,12}([.,]\\d{1,9})?");
    private static final int LONGEST_TAG = 4095;
    /** The tags that carry figures. Other overlong tags, such as a class path or program output, are safe to drop. */
    private static final Pattern WITH_FIGURES =
            Pattern.compile("<(?:(?:exclusive|cycle|concurrent|gc|af|sys|mem)(?:-[a-z-]++)?"
                    + "|con|response-info|allocation-taxation|percolate-collect|halted|scavenger-info|memory-copied|copy-failed"
                    + "|warning|nursery|tenured|loa|failed|time)\\s++[\\w-]++=");

    private final Consumer<Tag> each;
    private String unfinished = "";
    private long tooLong;

    /** The name of a closing tag starts with its slash. A figure that is missing or malformed is {@link Readings#UNKNOWN}. */
    record Tag(String name, String attributes) {
        String text(String key) {
            for (Matcher found = ATTRIBUTE.matcher(attributes); found.find(); ) {
                if (found.group(1).equals(key)) {
                    return found.group(3);
                }
            }
            return "";
        }

        boolean isSelfClosing() {
            return attributes.endsWith("/");
        }

        long number(String key) {
            String text = text(key);
            return WHOLE_NUMBER.matcher(text).matches() ? Long.decode(text) : Readings.UNKNOWN;
        }

        long microsOfMillis(String key) {
            String text = text(key);
            return DECIMAL.matcher(text).matches()
                    ? Math.round(Double.parseDouble(text.replace(',', '.')) * 1000)
                    : Readings.UNKNOWN;
        }
    }

    Tags(Consumer<Tag> each) {
        this.each = each;
    }

    void line(String line) {
        String text = unfinished.isEmpty() ? line : unfinished + " " + line;
        int open = text.lastIndexOf('<');
        unfinished = open > text.lastIndexOf('>') && fits(text, open, text.length()) ? text.substring(open) : "";
        for (Matcher found = TAG.matcher(text); open >= 0 && found.find(); ) {
            if (fits(text, found.start(), found.end())) {
                each.accept(new Tag(found.group(1), requireNonNullElse(found.group(2), "")));
            }
        }
    }

    Optional<Warning> loss() {
        return Optional.of(Warning.of(Warning.Kind.VERBOSE_GC_TAGS_TOO_LONG).counting(tooLong, LONGEST_TAG))
                .filter(loss -> tooLong > 0);
    }

    private boolean fits(String text, int start, int end) {
        boolean fits = end - start <= LONGEST_TAG;
        tooLong += !fits && WITH_FIGURES.matcher(text).region(start, end).lookingAt() ? 1 : 0;
        return fits;
    }
}
