package org.heapspy.window.kit;

import com.formdev.flatlaf.ui.FlatTextAreaUI;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.swing.text.BadLocationException;
import javax.swing.text.Element;
import javax.swing.text.WrappedPlainView;

/** Wraps a long name after punctuation, or else before a capital. Swing would break the name at any letter. */
final class NameWrappingUI extends FlatTextAreaUI {
    private static final List<Pattern> BREAKS =
            List.of(Pattern.compile("(?<=[\\s.$/_(,=&?-])."), Pattern.compile("(?<=\\p{Ll})\\p{Lu}"));

    @Override
    public javax.swing.text.View create(Element text) {
        return new WrappedPlainView(text, true) {
            @Override
            protected int calculateBreakPosition(int from, int to) {
                int end = super.calculateBreakPosition(from, to);
                try {
                    return end >= to - 1 || end <= from
                            ? end
                            : from + lastBreakIn(getDocument().getText(from, end - from + 1));
                } catch (BadLocationException e) {
                    throw new IllegalStateException(e);
                }
            }
        };
    }

    /** {@code text} is one line, plus the first character that does not fit on it. */
    private static int lastBreakIn(String text) {
        return BREAKS.stream()
                .flatMapToInt(pattern -> pattern.matcher(text).results().mapToInt(MatchResult::start).max().stream())
                .findFirst()
                .orElse(text.length() - 1);
    }
}
