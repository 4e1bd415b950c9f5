package org.heapspy.hotspot.live;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.heapspy.compose.ClassNames;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.source.ClassCounter;
import org.heapspy.source.Sink;
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** Counts a JVM's objects by class, on a thread of its own. */
final class ClassHistogram implements ClassCounter {
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final Pattern ROW = Pattern.compile("(?m)^ *\\d+: +(\\d{1,18}) +(\\d{1,18}) +(\\S+)");
    private final Supplier<Optional<Watchdog>> watchdog;
    private final AtomicReference<@Nullable Boolean> wanted = new AtomicReference<>();
    private @Nullable CompletableFuture<Consumer<Sink>> counting;
    private int samples;

    ClassHistogram(Supplier<Optional<Watchdog>> watchdog) {
        this.watchdog = watchdog;
    }

    @Override
    public void count(boolean liveOnly) {
        wanted.set(liveOnly);
    }

    /** Starts a count that is wanted, and delivers one that is done. A JVM that is frozen cannot count. */
    void tend(Jcmd jcmd, boolean running, Sink sink) {
        if (counting != null && counting.isDone()) {
            counting.join().accept(sink);
            counting = null;
        }
        Boolean liveOnly = (counting == null && running) ? wanted.getAndSet(null) : null;
        if (liveOnly != null) {
            samples++;
            String label = "Count " + samples + (liveOnly ? " (live)" : " (all)");
            counting = CompletableFuture.supplyAsync(
                    () -> take(jcmd, liveOnly, label), job -> Threads.start("histogram", job));
        }
    }

    private Consumer<Sink> take(Jcmd jcmd, boolean liveOnly, String label) {
        try {
            Watchdog.requireNone(watchdog.get());
            List<Report.ClassRow> rows = ROW.matcher(
                            jcmd.run(PATIENCE, List.of("GC.class_histogram" + (liveOnly ? "" : " -all"))))
                    .results()
                    .map(row -> new Report.ClassRow(
                            ClassNames.source(row.group(3)),
                            Long.parseLong(row.group(1)),
                            Long.parseLong(row.group(2)),
                            Readings.UNKNOWN))
                    .toList();
            return sink -> sink.report(new Report.Classes(
                    label,
                    liveOnly
                            ? "Exact counts of live objects. Counting forced a full GC."
                            : "Exact counts, which may include dead objects. Counting forced no GC.",
                    false,
                    rows));
        } catch (IOException e) {
            return sink -> sink.warning(Warning.of(Warning.Kind.CLASS_COUNT_FAILED, String.valueOf(e.getMessage())));
        }
    }
}
