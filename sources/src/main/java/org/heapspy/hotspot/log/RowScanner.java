package org.heapspy.hotspot.log;

/** Reads the fields of a table's row by hand. Nearly all of a large log is such rows, and patterns would take most of the time. */
final class RowScanner {
    private final String line;
    private int at;
    private boolean sound = true;

    RowScanner(String line, int at) {
        this.line = line;
        this.at = at;
    }

    /** Whether everything that was asked for was there. */
    boolean isSound() {
        return sound;
    }

    RowScanner past(char mark) {
        at = line.indexOf(mark, at) + 1;
        sound &= at > 0;
        return this;
    }

    long address() {
        return past('x').digits(16);
    }

    long number() {
        skipSpaces();
        return digits(10);
    }

    String word() {
        skipSpaces();
        int start = at;
        while (at < line.length() && Character.isLetter(line.charAt(at))) {
            at++;
        }
        return line.substring(start, at);
    }

    private long digits(int radix) {
        int start = at;
        long value = 0;
        for (int end = line.length(); at < end; at++) {
            int digit = Character.digit(line.charAt(at), radix);
            if (digit < 0) {
                break;
            }
            value = value * radix + digit;
        }
        sound &= at > start && at - start <= 20;
        return value;
    }

    private void skipSpaces() {
        while (at < line.length() && line.charAt(at) == ' ') {
            at++;
        }
    }
}
