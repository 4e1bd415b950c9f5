package org.heapspy.hotspot.live;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.heapspy.hotspot.log.GcLog;
import org.heapspy.source.Warning;

/** Reads the log that a running JVM writes for us, from the first line that can be trusted. */
final class LiveLog implements Closeable {
    private static final long SETTLING_NANOS = 200_000_000;

    private final LogOutputs outputs;
    private final LogTail tail;
    private final GcLog parser;
    private final VmSafepointLines vmSafepoints;
    private final BooleanSupplier needsEarlyLines;
    private final Runnable atFirstMarker;
    private final LogLosses losses;
    private Stage stage;
    private long lastLineNanos = System.nanoTime();

    /** When the JVM began to log for us. */
    enum Start {
        NOT_YET,
        AT_LAUNCH,
        ON_ATTACHING
    }

    private enum Stage {
        /** The JVM has not been told to log. */
        ABSENT,
        EMPTY,
        /** The log may have begun in the middle of a pause, so its lines are skipped up to the first marker. */
        SKIPPING,
        BEFORE_FIRST_MARKER,
        AFTER_FIRST_MARKER
    }

    /** {@code needsEarlyLines} tells whether the lines before the first marker are to be read even so. */
    LiveLog(
            LogOutputs outputs,
            Start start,
            GcLog parser,
            VmSafepointLines vmSafepoints,
            BooleanSupplier needsEarlyLines,
            Runnable atFirstMarker,
            Consumer<Warning> warnings) {
        this.outputs = outputs;
        this.parser = parser;
        this.vmSafepoints = vmSafepoints;
        this.needsEarlyLines = start == Start.AT_LAUNCH ? () -> true : needsEarlyLines;
        this.atFirstMarker = atFirstMarker;
        stage = start == Start.NOT_YET ? Stage.ABSENT : Stage.EMPTY;
        losses = new LogLosses(warnings);
        tail = new LogTail(outputs.logFolder(), this::line);
    }

    boolean isAbsent() {
        return stage == Stage.ABSENT;
    }

    boolean hasLines() {
        return stage != Stage.ABSENT && stage != Stage.EMPTY;
    }

    /** Whether no line has come for a while. */
    boolean isSettled() {
        return System.nanoTime() - lastLineNanos > SETTLING_NANOS;
    }

    /** Tells the JVM to log its collections. It is tried only once. */
    void add() throws IOException {
        stage = Stage.EMPTY;
        outputs.add(List.of(LogTail.outputOfCollections(outputs.logFolder())));
    }

    /** Tells whether there was anything. */
    boolean readSome() throws IOException {
        boolean read = tail.readSome();
        lastLineNanos = read ? System.nanoTime() : lastLineNanos;
        return read;
    }

    void readAll(BooleanSupplier wanted) throws IOException {
        boolean more;
        do {
            more = readSome();
        } while (more && wanted.getAsBoolean());
    }

    /** Does the checks that cost too much for every turn. */
    void check() {
        losses.check(tail, parser);
        if (hasLines()) {
            outputs.checkAttachable();
        }
    }

    void finish() {
        vmSafepoints.flush();
        parser.reportAll();
        losses.check(tail, parser);
    }

    @Override
    public void close() throws IOException {
        tail.close();
    }

    private void line(String line) {
        VmOperationLine marker = VmOperationLine.in(line);
        if (marker != null) {
            if (stage != Stage.AFTER_FIRST_MARKER) {
                stage = Stage.AFTER_FIRST_MARKER;
                atFirstMarker.run();
            }
            vmSafepoints.marker(marker);
            return;
        }
        if (stage == Stage.EMPTY || stage == Stage.SKIPPING) {
            stage = needsEarlyLines.getAsBoolean() ? Stage.BEFORE_FIRST_MARKER : Stage.SKIPPING;
        }
        if (stage != Stage.SKIPPING) {
            vmSafepoints.line(line);
        }
    }
}
