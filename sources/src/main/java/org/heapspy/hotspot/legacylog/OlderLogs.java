package org.heapspy.hotspot.legacylog;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.reading.UnsupportedInputException;

/** Recognises the old GC log formats that heapspy does not read, so that the error can name the format. */
public final class OlderLogs {
    private static final int SEARCHED_LINES = 2000;

    private enum Format {
        TRAIN("the train collector of JDK 1.4 or 5", "\\[(?:Inc GC|Train)\\b"),
        IBM("IBM's JDK 1.4 or older", "^<(?:AF\\[\\d+]|GC\\(\\d+\\)): "),
        JROCKIT("JRockit", "\\[memory *] "),
        HP_UX("HP-UX's -Xverbosegc", "^<GC: -?\\d+ +[\\d.]+ "),
        SUN("Sun's JDK 1.2 or older", "^(?:<GC: (?:managing|freed|compact)|GC\\[\\d+] in \\d+ ms)");

        private final String writer;

        @SuppressWarnings("ImmutableEnumChecker")
        private final Pattern sign;

        Format(String writer, String sign) {
            this.writer = writer;
            this.sign = Pattern.compile(sign);
        }
    }

    private Optional<Format> found = Optional.empty();
    private int lines;

    public void line(String line) {
        if (found.isEmpty() && lines < SEARCHED_LINES) {
            lines++;
            found = Stream.of(Format.values())
                    .filter(format -> format.sign.matcher(line).find())
                    .findFirst();
        }
    }

    /** An error if the lines look like a GC log, but {@code reader} could not read it. */
    public Optional<UnsupportedInputException> refusal(LegacyLogReader reader) {
        return found.map(format -> "is a GC log of " + format.writer + ", which heapspy does not read.")
                .or(() -> Optional.of(
                                "looks like a GC log of JDK 8 or older, but has no whole pause that heapspy understands.")
                        .filter(unused -> reader.hasLinesNotUnderstood() && !reader.isRecognised()))
                .map(reason -> new UnsupportedInputException(
                        reason + "\nIt reads the logs of HotSpot from JDK 7 on, and of OpenJ9."));
    }
}
