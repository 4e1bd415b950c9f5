package org.heapspy.hotspot.log;

import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.GcPhase;
import org.heapspy.model.GcCollection;
import org.jspecify.annotations.Nullable;

/** The line that ends a pause. A pause of a concurrent collector has no sizes. */
record PauseLine(
        long gcId,
        String name,
        long endMicros,
        long micros,
        @Nullable HeapSizes sizes) {
    private static final int LONGEST_NAME = 160;
    private static final Pattern OF_G1 =
            Pattern.compile("\\(G1 |^Pause (Cleanup|Mixed|Young \\((Normal|Mixed|Prepare|Concurrent))");
    private static final Pattern BRACKETS = Pattern.compile("\\(((?:[^()]|\\(\\)){1,100})\\)");
    private static final Pattern NO_CAUSE = Pattern.compile(
            "Normal|Mixed|Prepare Mixed|Concurrent (Start|End)|Young|Old|Global|Major|unload classes|process weakrefs|update refs");

    /** Null unless the message ends a pause. {@code clock} gives the time of the line, from the pause's length. */
    static @Nullable PauseLine of(long gcId, String message, LongUnaryOperator clock) {
        int word = message.startsWith(": ", 1) && "YOyo".indexOf(message.charAt(0)) >= 0 ? "Y: ".length() : 0;
        int first = word + "Pause ".length();
        if (!message.startsWith("Pause ", word)
                || first == message.length()
                || !Character.isUpperCase(message.charAt(first))) {
            return null;
        }
        for (int at = first, end = Math.min(LONGEST_NAME, message.length() - 1); at < end; at++) {
            if (message.charAt(at) == ' ' && Digits.isDigit(message.charAt(at + 1))) {
                HeapSizes sizes = HeapSizes.at(message, at + 1);
                int time = sizes == null ? at + 1 : message.indexOf(')', at) + ") ".length();
                int unit = Digits.endOfDecimal(message, time);
                if (unit >= 0 && hasMillisAt(message, unit)) {
                    String name = message.substring(0, at);
                    if (name.indexOf('|') >= 0 || hasFigures(name)) {
                        return null;
                    }

                    long length = Digits.scaled(message, time, unit, 3);
                    return new PauseLine(gcId, name, clock.applyAsLong(length), length, sizes);
                }
            }
        }
        return null;
    }

    private static boolean hasMillisAt(String message, int unit) {
        int at = message.startsWith(" ", unit) ? unit + 1 : unit;
        int end = at + "ms".length();
        return message.startsWith("ms", at)
                && (end == message.length() || !Character.isLetterOrDigit(message.charAt(end)));
    }

    /** Whether a text contains a collection's sizes or duration, however garbled the rest is. */
    static boolean hasFigures(String text) {
        for (int at = 1; at < text.length(); at++) {
            if (text.charAt(at) == '>' || Digits.isDigit(text.charAt(at - 1))) {
                boolean isAmount = "KMG".indexOf(text.charAt(at)) >= 0 && text.startsWith("(", at + 1);
                if (text.charAt(at) == '>' ? text.charAt(at - 1) == '-' : isAmount || hasMillisAt(text, at)) {
                    return true;
                }
            }
        }
        return false;
    }

    static long microsOf(String millis) {
        return Digits.scaled(millis, 0, millis.length(), 3);
    }

    /** The text in a pause name's brackets, without the words that only give the kind of pause. */
    static String causeIn(String name) {
        return BRACKETS.matcher(name)
                .results()
                .map(found -> found.group(1))
                .filter(words -> !NO_CAUSE.matcher(words).matches())
                .collect(Collectors.joining(", "));
    }

    /** From JDK 18 on, G1 notes a failure after the cause. */
    private static String withoutFailure(String cause) {
        int note = cause.indexOf(", Evacuation Failure");
        return note < 0 ? cause : cause.substring(0, note);
    }

    Gc collector() {
        if (name.contains("Pause Mark ") || name.contains("Pause Relocate Start")) {
            return Gc.Z;
        } else if (name.startsWith("Pause Init ") || name.startsWith("Pause Final ") || GcPhase.isDegenerated(name)) {
            return Gc.SHENANDOAH;
        } else if (name.equals("Pause Initial Mark")) {
            return Gc.CMS;
        }
        return OF_G1.matcher(name).find() ? Gc.G1 : Gc.UNKNOWN;
    }

    long startMicros() {
        return endMicros - micros;
    }

    /** As opposed to one of the pauses of a concurrent cycle. G1 on JDK 9 and 10 starts its cycle with a young "Initial Mark". */
    boolean isWholeCollection() {
        return isFull()
                || name.startsWith("Pause Young")
                || name.startsWith("Pause Mixed")
                || name.startsWith("Pause Initial Mark (")
                || GcPhase.isDegenerated(name);
    }

    /** Not for Shenandoah. ZGC marks the pauses of a minor collection with a lower-case y. */
    GcPhase phase(String cause) {
        if (isWholeCollection()) {
            return new GcPhase(GcPhase.Kind.WHOLE_COLLECTION, scope(), name, withoutFailure(cause));
        }
        return new GcPhase(GcPhase.Kind.IN_CYCLE, name.startsWith("y: ") ? GcCollection.Scope.YOUNG : null, "", "");
    }

    private GcCollection.Scope scope() {
        if (isFull()) {
            return GcCollection.Scope.FULL;
        }
        return name.startsWith("Pause Mixed") || name.contains("(Mixed)")
                ? GcCollection.Scope.MIXED
                : GcCollection.Scope.YOUNG;
    }

    boolean isFull() {
        return name.startsWith("Pause Full");
    }

    /**
     * Whether a pause that ended just before this one lay inside it. Such a pause got its id later, and left the heap
     * as this one did. It may have found the heap fuller, after a failed promotion. Timestamps cannot decide this:
     * plain logs have no start line, and a busy machine stamps the end line late.
     */
    boolean encloses(PauseLine earlier) {
        return gcId < earlier.gcId
                && (isWholeCollection() ? earlier.isFull() : earlier.name.endsWith("(CMS Final Remark)"))
                && micros >= earlier.micros
                && sizes != null
                && earlier.sizes != null
                && sizes.after() == earlier.sizes.after();
    }
}
