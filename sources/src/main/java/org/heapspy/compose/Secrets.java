package org.heapspy.compose;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.model.Report;

/** Masks the values on a command line that look like secrets, since people share recordings and screenshots. */
public final class Secrets {
    private static final String MASK = "****";
    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i:passw(or)?d|passphrase|secret|token|credential|(api|access|private|license|licence|account|encryption|signing|master)[._-]?key|authorization|(store|key)pass)"
                    + "|(?<![A-Za-z])(?i:pass|pwd?|key|auth|pin|dsn)(?![A-Za-z]|[._-](?i:store|file|path|size|type))|(?<=[a-z])(Pass|Pwd|Key|Auth)$");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?<![\\w.-])([\\w.-]++)=");
    private static final Pattern OPTION = Pattern.compile("--?[\\w.-]+");
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"\\n]*+\"|'[^'\\n]*+'|\\S)++");
    private static final Pattern URL_PASSWORD =
            Pattern.compile("(://[^/:@\\s]*+:|:thin:[^/@\\s]++/)[^\\s]{1,256}(?=@)");

    private Secrets() {}

    /** For text in which only spaces and quotes tell where an argument ends. */
    public static String masked(String text) {
        var result = new StringBuilder();
        Matcher words = WORD.matcher(text);
        for (String previous = ""; words.find(); previous = words.group()) {
            words.appendReplacement(result, Matcher.quoteReplacement(masked(previous, words.group())));
        }
        return words.appendTail(result).toString();
    }

    /** For text that holds some of these arguments, whose values may have spaces in them. */
    public static String masked(String text, List<String> arguments) {
        String result = text;
        String previous = "";
        for (String argument : arguments) {
            result = argument.contains(" ") ? result.replace(argument, masked(previous, argument)) : result;
            previous = argument;
        }
        return masked(result);
    }

    /** A trace's entries are masked only where they quote an option. */
    public static Report masked(Report report) {
        if (report instanceof Report.Fact fact) {
            return new Report.Fact(fact.label(), masked(fact.value()));
        } else if (report instanceof Report.Entry entry
                && (entry.text().contains("-D") || entry.text().contains("--"))) {
            return entry.withText(masked(entry.text()));
        }
        return report;
    }

    private static String masked(String previous, String argument) {
        if (OPTION.matcher(previous).matches() && isSecret(previous) && !argument.startsWith("-")) {
            return MASK;
        }
        for (Matcher found = ASSIGNMENT.matcher(argument); found.find(); ) {
            if (isSecret(found.group(1)) && found.end() < argument.length()) {
                return URL_PASSWORD.matcher(argument.substring(0, found.end())).replaceAll("$1" + MASK) + MASK;
            }
        }
        return URL_PASSWORD.matcher(argument).replaceAll("$1" + MASK);
    }

    private static boolean isSecret(String option) {
        return SECRET_NAME.matcher(option.replaceFirst("^-D", "")).find();
    }
}
