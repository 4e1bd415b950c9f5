package org.heapspy.reading;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;

/** Splits bytes into lines as they arrive. Lines over the length limit are skipped. */
public final class Lines {
    /** The length limit of a line that starts with a brace. A longer one is truncated. */
    public static final int LONGEST_JSON = 512 << 20;

    static final int LONGEST = 8 << 20;
    private static final int CHUNK = 1 << 16;

    private final Consumer<String> each;
    private final Runnable tooLong;
    private byte[] bytes = new byte[2 * CHUNK];
    private int held;
    private boolean skipping;
    private long number = 1;
    private boolean afterReturn;
    private boolean printableAscii = true;

    public Lines(Consumer<String> each) {
        this(each, () -> {});
    }

    /** {@code tooLong} is called for each line that is skipped. */
    public Lines(Consumer<String> each, Runnable tooLong) {
        this.each = each;
        this.tooLong = tooLong;
    }

    /** Reads once, passes on the lines that are then whole, and returns the number of bytes, or -1 at the end. */
    public int read(InputStream in) throws IOException {
        if (held > (bytes[0] == '{' ? LONGEST_JSON : LONGEST)) {
            pass(0, held);
            held = 0;
            skipping = true;
        } else if (held + CHUNK > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.min(2 * bytes.length, LONGEST_JSON + 2 * CHUNK));
        }
        int count = in.read(bytes, held, CHUNK);
        int end = held + Math.max(0, count);
        int start = 0;
        for (int at = endOfLine(held, end); at < end; at = endOfLine(start, end)) {
            pass(start, at);
            number += afterReturn && at == start && bytes[at] == '\n' ? 0 : 1;
            afterReturn = bytes[at] == '\r';
            start = at + 1;
        }
        start = Binary.skipZeros(bytes, start, end);
        held = end - start;
        System.arraycopy(bytes, start, bytes, 0, start == 0 ? 0 : held);
        return count;
    }

    /** The current line's number. Empty lines count, though they are not passed on. */
    public long number() {
        return number;
    }

    /** Whether the current line has only printable ASCII characters. */
    public boolean isPrintableAscii() {
        return printableAscii;
    }

    /** The number of buffered bytes of the unfinished line. */
    public int heldBytes() {
        return held;
    }

    /** Passes on a last line that has no ending. */
    public void finish() {
        pass(0, held);
        held = 0;
    }

    private int endOfLine(int from, int end) {
        byte[] text = bytes;
        for (int at = from; at < end; at++) {
            // Bytes that are not ASCII are negative, so one test finds them and the control characters.
            if (text[at] < ' ') {
                if (text[at] == '\n' || text[at] == '\r') {
                    return at;
                }
                printableAscii = false;
            }
        }
        return end;
    }

    private void pass(int start, int end) {
        if (end > start && !skipping) {
            if (end - start <= LONGEST || bytes[start] == '{') {
                each.accept(
                        new String(bytes, start, end - start, printableAscii ? StandardCharsets.ISO_8859_1 : UTF_8));
            } else {
                tooLong.run();
            }
        }
        skipping = false;
        printableAscii = true;
    }
}
