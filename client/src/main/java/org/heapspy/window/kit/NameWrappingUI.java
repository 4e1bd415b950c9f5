package org.heapspy.window.kit;

import com.formdev.flatlaf.ui.FlatTextAreaUI;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.swing.text.BadLocationException;
import javax.swing.text.Element;
import javax.swing.text.WrappedPlainView;

/** Wraps a name that is longer than a line after a dot or before a capital, where Swing would break it at any letter. */
final class NameWrappingUI extends FlatTextAreaUI {
    private static final Pattern JOINT = Pattern.compile("(?<=[.$/_(,=&?-])|(?<=\\p{Ll})(?=\\p{Lu})");

    @Override
    public javax.swing.text.View create(Element text) {
        return new WrappedPlainView(text, true) {
            @Override
            protected int calculateBreakPosition(int from, int to) {
                int end = super.calculateBreakPosition(from, to);
                if (end >= to - 1 || end <= from) {
                    return end;
                }
                try {
                    String line = getDocument().getText(from, end - from + 1);
                    return Character.isWhitespace(line.charAt(end - from - 1))
                            ? end
                            : JOINT
                                    .matcher(line)
                                    .results()
                                    .mapToInt(MatchResult::start)
                                    .filter(at -> at > 0 && at < line.length())
                                    .max()
                                    .stream()
                                    .map(at -> from + at)
                                    .findFirst()
                                    .orElse(end);
                } catch (BadLocationException e) {
                    throw new IllegalStateException(e);
                }
            }
        };
    }
}
