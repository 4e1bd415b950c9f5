package org.heapspy.recording;

import java.util.Map;
import java.util.stream.Collectors;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ProcessSample;
import org.heapspy.wire.GarbledException;

/** The stored form of a sample of a whole process. */
final class ProcessSampleCodec {
    private ProcessSampleCodec() {}

    static void write(ProcessSample sample, FieldWriter out) {
        out.number(sample.micros()).number(sample.safepoint()).number(sample.process());
        out.choice(sample.basis()).choice(sample.allocator());
        out.list(sample.kinds().entrySet(), kind -> out.choice(kind.getKey()).number(kind.getValue()));
        out.number(sample.aliasedBytes()).number(sample.swapBytes());
        out.number(sample.container().limitBytes()).number(sample.container().usedBytes());
        out.list(
                sample.map(),
                run -> out.number(run.address())
                        .number(run.bytes())
                        .number(run.residentBytes())
                        .choice(run.kind())
                        .text(run.name()));
    }

    static ProcessSample read(FieldReader in) throws GarbledException {
        return new ProcessSample(
                in.number(),
                in.number(),
                in.count(Integer.MAX_VALUE, "as a process's number"),
                in.choice(ProcessSample.Basis.class),
                in.choice(ProcessSample.Allocator.class),
                in.list(() -> Map.entry(in.choice(MemoryKind.class), in.number())).stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum)),
                in.number(),
                in.number(),
                new ProcessSample.Container(in.number(), in.number()),
                in.list(() -> new ProcessSample.PageRun(
                        in.number(), in.number(), in.number(), in.choice(MemoryKind.class), in.text())));
    }
}
