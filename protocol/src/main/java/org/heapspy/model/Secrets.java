package org.heapspy.model;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Masks text that may contain a user's secrets, since people share recordings, reports and screenshots. The model's
 * records call it in their constructors, so no reader or writer has to. Masking twice changes nothing.
 */
public final class Secrets {
    static final String MASK = "****";
    private static final Pattern USER_OF_URL = Pattern.compile("(?<=://)[^\\s/]{1,2048}(?=@)");
    private static final Pattern QUERY = Pattern.compile("\\?[\\w.%\\[\\]-]++=\\S*+");
    private static final Pattern REST_OF_THREAD_NAME =
            Pattern.compile("(?is)(\\?|=|%3F|authorization: ?|\\bbearer ).+");
    private static final Pattern PATH_SEGMENT = Pattern.compile("(?<=/)(?<!://)[\\w.~%+-]++");
    private static final Pattern LETTERS = Pattern.compile("[A-Z]?[a-z]++|[A-Z]++");
    private static final Pattern IP_ADDRESS = Pattern.compile("\\d{1,3}(?:\\.\\d{1,3}){3}");

    /** So few characters or digits are too few for a token or a code. */
    private static final int FEW = 3;

    private static final Pattern PATH_OF_REQUEST =
            Pattern.compile("(\\bhttps?://[^\\s/]*+|\\b(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)[ :])(/\\S*+)");

    private static final Pattern QUOTED_OPTIONS = Pattern.compile(
            "(?<![\\w-])(?=[-j])(?!" + CommandLineMask.OWN_PROPERTY + "|" + CommandLineMask.NO_DUMP + "(?!:))"
                    + "(?:-D[\\w.-]++=|--[a-z][\\w.-]*+[= ]|-(?:javaagent|agentlib|agentpath|Xdump):|-Xrun|-XX:On|(?<!\\.)javaw? -).*");

    private Secrets() {}

    /** A server may name a thread after its request. The end of a query or value is unknown, so the rest is masked. */
    public static String maskThreadName(String name) {
        return has(name, "?=%@ :/")
                ? REST_OF_THREAD_NAME.matcher(withoutTokens(withoutUsers(name))).replaceFirst("$1" + MASK)
                : name;
    }

    /** For a line that starts with {@code java}, or with a main class or jar. A word in double quotes is one argument. */
    public static String maskCommandLine(String line) {
        return withoutUsers(CommandLineMask.apply(line));
    }

    /** For prose, which may quote a URL or options. From the first option on, a line is masked as a command line. */
    public static String maskText(String text) {
        if (!has(text, "-?@/")) {
            return text;
        }
        String withPathsMasked = PATH_OF_REQUEST
                .matcher(withoutUsers(text))
                .replaceAll(request -> Matcher.quoteReplacement(request.group(1) + withoutTokens(request.group(2))));
        return QUOTED_OPTIONS
                .matcher(QUERY.matcher(withPathsMasked).replaceAll("?" + MASK))
                .replaceAll(options -> Matcher.quoteReplacement(CommandLineMask.apply(options.group())));
    }

    static String maskFact(String label, String value) {
        return label.equals(Run.PROGRAM) ? maskCommandLine(value) : maskText(value);
    }

    /** A segment that is not made of known words may be a token or a code, as in a link that resets a password. */
    private static String withoutTokens(String path) {
        return PATH_SEGMENT.matcher(path).replaceAll(segment -> isHarmless(segment.group()) ? segment.group() : MASK);
    }

    private static boolean isHarmless(String segment) {
        return segment.length() <= FEW
                || IP_ADDRESS.matcher(segment).matches()
                || (segment.chars().filter(Character::isDigit).count() <= FEW
                        && LETTERS.matcher(segment).results().allMatch(word -> RouteWords.contains(word.group())));
    }

    private static String withoutUsers(String text) {
        return USER_OF_URL.matcher(text).replaceAll(MASK);
    }

    /** A cheap test before the regular expressions, since a trace has millions of entries and few of them match. */
    private static boolean has(String text, String characters) {
        for (int at = 0; at < characters.length(); at++) {
            if (text.indexOf(characters.charAt(at)) >= 0) {
                return true;
            }
        }
        return false;
    }
}
