package org.heapspy.netbeans;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.heapspy.compose.FrameEmitter;
import org.heapspy.model.Report;
import org.heapspy.reading.Binary;
import org.heapspy.source.Sink;

/** Calls and times per method, over all threads. */
final class CpuProfile implements Profile {
    private static final int MOST_METHODS = 1 << 20;
    private static final int THREAD_TOTALS_BYTES = 73;

    private final List<MethodTotals> methods = new ArrayList<>();
    private boolean threadTimer;
    private int threads;

    @Override
    public void read(Payload in) throws IOException {
        threadTimer = in.data.readBoolean();
        for (int left = in.count(6, MOST_METHODS, "methods"); left > 0; left--) {
            methods.add(new MethodTotals(in.text(), in.text(), in.text()));
        }
        for (int left = in.count(THREAD_TOTALS_BYTES, "threads"); left > 0; left--) {
            in.data.readInt();
            in.text();
            in.data.readBoolean();
            byte[] tree = Binary.exactly(in, in.count(1, "bytes of a call tree"));
            new CallTree(tree, in.data.readInt()).addTo(methods);
            threads++;
            in.skipNBytes(THREAD_TOTALS_BYTES);
        }
    }

    @Override
    public boolean isEmpty() {
        return threads == 0;
    }

    @Override
    public void emit(ProfilingSession session, boolean whole, Sink sink) {
        Map<String, String> own = session.cpuFacts(threadTimer);
        own.put("Threads", String.valueOf(threads));
        new FrameEmitter(sink)
                .begin(FORMAT, "", List.of("Snapshot"), List.of(), session.facts("CPU", own), session.traits());
        sink.report(new Report.Methods(
                (whole ? "Wall-clock times, over all threads." : "Wall-clock times, over the threads before the cut.")
                        + (session.isSampledCpu() ? " The profile is sampled, so its calls are not real counts." : ""),
                methods.stream()
                        .skip(1)
                        .filter(MethodTotals::hasRun)
                        .map(MethodTotals::row)
                        .sorted(Comparator.comparingLong(Report.MethodRow::selfMicros)
                                .reversed())
                        .toList()));
    }
}
