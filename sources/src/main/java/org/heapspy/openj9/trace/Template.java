package org.heapspy.openj9.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes an entry's arguments into its text, as OpenJ9's own formatter does, oddities included. */
final class Template {
    private static final Pattern DIRECTIVE =
            Pattern.compile("%(-?)(0?)(\\d{0,3})(?:\\.(\\*|\\d{0,3}))?(ll|z|l)?([diuxXpsfgc%])");

    final int type;
    private final String text;
    private @Nullable List<Directive> directives;

    private record Directive(
            int start, int end, boolean left, boolean zeros, int width, String precision, String size, char letter) {
        Directive(MatchResult found) {
            this(
                    found.start(),
                    found.end(),
                    !found.group(1).isEmpty(),
                    !found.group(2).isEmpty(),
                    number(found.group(3)),
                    requireNonNullElse(found.group(4), ""),
                    requireNonNullElse(found.group(5), ""),
                    found.group(6).charAt(0));
        }
    }

    Template(int type, String text) {
        this.type = type;
        this.text = text;
    }

    String fill(ByteBuffer arguments, int pointerBytes) {
        if (directives == null) {
            directives = DIRECTIVE.matcher(text).results().map(Directive::new).toList();
        }
        var out = new StringBuilder();
        int copied = 0;
        for (Directive directive : directives) {
            out.append(text, copied, directive.start);
            copied = directive.end;
            try {
                out.append(value(directive, arguments, pointerBytes));
            } catch (BufferUnderflowException e) {
                arguments.position(arguments.limit());
                out.append("<missing in trace>");
            }
        }
        return out.append(text, copied, text.length()).toString();
    }

    private String value(Directive directive, ByteBuffer in, int pointerBytes) {
        if (directive.letter == '%') {
            return "%";
        } else if (in.limit() == 0) {
            return "???";
        }
        return switch (directive.letter) {
            case 's' -> directive.precision.equals("*") ? counted(in, directive.size.isEmpty()) : terminated(in);
            case 'c' -> String.valueOf((char) (in.get() & 0xff));
            case 'f', 'g' -> padded(Double.toString(in.getDouble()), directive.width, directive.left, " ");
            case 'p' ->
                hexPrefix(directive)
                        + Long.toHexString(
                                pointerBytes == Long.BYTES ? in.getLong() : Integer.toUnsignedLong(in.getInt()));
            default ->
                integer(
                        directive,
                        in,
                        directive.size.equals("ll") || (directive.size.equals("z") && pointerBytes == Long.BYTES));
        };
    }

    private String integer(Directive directive, ByteBuffer in, boolean wide) {
        boolean signed = directive.letter == 'd' || directive.letter == 'i';
        boolean hex = directive.letter == 'x' || directive.letter == 'X';
        long value;
        if (wide) {
            value = in.getLong();
        } else {
            value = signed ? in.getInt() : Integer.toUnsignedLong(in.getInt());
        }
        String digits = padded(Long.toString(value, hex ? 16 : 10), number(directive.precision), false, "0");
        return padded(
                (hex ? hexPrefix(directive) : "") + digits,
                directive.width,
                directive.left,
                directive.zeros && !directive.left ? "0" : " ");
    }

    private String hexPrefix(Directive directive) {
        return text.regionMatches(true, directive.start - 2, "0x", 0, 2) ? "" : "0x";
    }

    private static String terminated(ByteBuffer in) {
        int start = in.position();
        byte next = in.get();
        while (next != 0 && in.hasRemaining()) {
            next = in.get();
        }
        return UTF_8.decode(in.slice(start, in.position() - start - (next == 0 ? 1 : 0)))
                .toString();
    }

    private static String counted(ByteBuffer in, boolean narrow) {
        byte[] bytes = new byte[Math.min(Short.toUnsignedInt(in.getShort()), in.remaining())];
        in.get(bytes);
        Charset wide = in.order() == ByteOrder.BIG_ENDIAN ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
        return new String(bytes, narrow ? UTF_8 : wide);
    }

    private static String padded(String text, int width, boolean onTheRight, String filler) {
        String padding = filler.repeat(Math.max(0, width - text.length()));
        return onTheRight ? text + padding : padding + text;
    }

    private static int number(String digits) {
        return digits.isEmpty() || digits.equals("*") ? 0 : Integer.parseInt(digits);
    }
}
