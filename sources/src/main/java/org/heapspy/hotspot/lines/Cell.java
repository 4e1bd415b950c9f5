package org.heapspy.hotspot.lines;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The JVM's text in a line exported as CSV or JSON.
 *
 * @param rest the fields that follow the text in a JSON object
 */
record Cell(String text, String rest) {
    private static final Pattern ESCAPE = Pattern.compile("\"\"|\\\\u(\\p{XDigit}{4})|\\\\(.)|\"");

    /** The start of the cell that holds the JVM's text, including its opening quote. */
    static int startOf(String line, LineHead head) {
        return head.start() - (line.startsWith("\"", head.start() - 1) ? 1 : 0);
    }

    /** The text from a position on, or the content of the CSV cell or the JSON string that starts there. */
    static Cell at(String line, int from) {
        if (!line.startsWith("\"", from)) {
            return new Cell(line.substring(from), "");
        }
        var text = new StringBuilder();
        int at = from + 1;
        for (Matcher found = ESCAPE.matcher(line).region(at, line.length()); found.find(); at = found.end()) {
            text.append(line, at, found.start());
            if (found.group().equals("\"")) {
                // In CSV only some messages are in quotes, so what follows them cannot name a replica.
                return new Cell(text.toString(), line.startsWith("{") ? line.substring(found.end()) : "");
            } else if (found.group(1) != null) {
                text.append((char) Integer.parseInt(found.group(1), 16));
            } else if (!"n".equals(found.group(2)) && !"r".equals(found.group(2))) {
                text.append(found.group().charAt(1));
            }
        }
        return new Cell(text.append(line, at, line.length()).toString(), "");
    }
}
