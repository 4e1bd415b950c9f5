package org.heapspy.text;

import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Duration;
import java.util.Locale;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.StreamLayout;
import org.heapspy.table.Type;

/** Numbers with their units. The format ignores the locale, since the window is always in English. */
public final class NumberText {
    private static final long HOUR_MICROS = 3_600_000_000L;

    private NumberText() {}

    /** One decimal, rounded as GCspy rounds it. */
    public static String percent(double share) {
        return new DecimalFormat("#,##0.0", DecimalFormatSymbols.getInstance(Locale.ROOT)).format(share * 100) + "%";
    }

    public static String duration(long micros) {
        if (Math.abs(micros) < 1_000_000) {
            return Type.millis(micros).toPlainString() + " ms";
        }
        return micros < HOUR_MICROS ? String.format(Locale.ROOT, "%,.2f s", micros / 1e6) : uptime(micros);
    }

    /** A duration to three significant digits. */
    public static String briefDuration(long micros) {
        boolean inSeconds = Math.abs(micros) >= 999_500;
        BigDecimal amount = BigDecimal.valueOf(micros, inSeconds ? 6 : 3);
        int decimals = Math.max(0, Math.min(3, 3 - (amount.precision() - amount.scale())));
        return String.format(Locale.ROOT, "%,." + decimals + "f %s", amount, inSeconds ? "s" : "ms");
    }

    /** As {@link #briefDuration}, and in minutes, hours or days where seconds would be too many to grasp. */
    public static String longDuration(long micros) {
        double minutes = micros / 60e6;
        if (minutes < 2) {
            return briefDuration(micros);
        } else if (minutes < 120) {
            return String.format(Locale.ROOT, minutes < 10 ? "%.1f minutes" : "%.0f minutes", minutes);
        }
        return minutes < 48 * 60
                ? String.format(Locale.ROOT, "%.1f hours", minutes / 60)
                : String.format(Locale.ROOT, "%,.1f days", minutes / (24 * 60));
    }

    /** A time since the run began, to the millisecond. */
    public static String uptime(long micros) {
        if (micros >= HOUR_MICROS) {
            long millis = (micros + 500) / 1000;
            return briefUptime(millis * 1000) + " " + uptime(millis % 60_000 * 1000);
        }
        return String.format(Locale.ROOT, "%,.3f s", BigDecimal.valueOf(micros, 6));
    }

    /** A time since the run began: to three significant digits, or after an hour to the minute. */
    public static String briefUptime(long micros) {
        Duration time = Duration.ofMillis(micros / 1000);
        return micros < HOUR_MICROS
                ? briefDuration(micros)
                : (time.toDays() > 0 ? time.toDays() + " d " : "") + time.toHoursPart() + " h " + time.toMinutesPart()
                        + " min";
    }

    /** Which safepoint a frame is, what happened there, and when. */
    public static String moment(Run run, Frame frame) {
        Readings known = frame.readings();
        String name = Printable.name(run.nameOf(frame));
        if (!known.name().isEmpty()) {
            name = (known.phase() == Readings.Phase.NONE
                            ? ""
                            : known.phase().name().toLowerCase(Locale.ROOT) + " ")
                    + (known.gcId() == Readings.UNKNOWN ? "" : "GC(" + known.gcId() + ") ")
                    + name;
        }
        return "#" + frame.safepoint().index() + " · " + name + " · "
                + duration(frame.safepoint().timeMicros());
    }

    /** An amount of a stream, briefly. */
    public static String amount(StreamLayout stream, long value) {
        return stream.countsBytes()
                ? Bytes.text(value)
                : (Counts.text(value) + " " + stream.suffix().strip().replaceFirst("\\.$", "")).strip();
    }

    public static String use(long value, boolean inBytes) {
        if (value == Readings.UNKNOWN) {
            return "unknown";
        }
        return inBytes ? Bytes.text(value) : Counts.text(value);
    }
}
