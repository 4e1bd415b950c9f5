package org.heapspy.recording;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.Vm;
import org.heapspy.model.VmProcess;
import org.heapspy.wire.GarbledException;

/** The stored form of processes, their VMs and their failures to allocate. */
final class ProcessCodec {
    private ProcessCodec() {}

    static void write(Vm vm, FieldWriter out) {
        out.choice(vm.collector()).number(vm.jdk()).number(vm.regionBytes()).number(vm.memoryBytes());
        out.list(
                new TreeMap<>(vm.options()).entrySet(),
                option -> out.text(option.getKey()).number(option.getValue()));
    }

    /** The VM is last in its block. Older recordings end before its memory size. */
    static Vm readVm(FieldReader in) throws GarbledException {
        Vm.Collector collector = in.choice(Vm.Collector.class);
        int jdk = (int) in.number();
        long regionBytes = in.number();
        if (!in.hasMore()) {
            return new Vm(collector, jdk, regionBytes);
        }
        long memoryBytes = in.number();
        Map<String, Long> options = new HashMap<>();
        for (int left = in.items(); left > 0; left--) {
            options.put(in.text(), in.number());
        }
        return new Vm(collector, jdk, regionBytes, memoryBytes, options);
    }

    static void write(VmProcess process, FieldWriter out) {
        out.number(process.index())
                .text(process.name())
                .number(process.firstSafepoint())
                .number(process.startMicros());
        write(process.vm(), out);
    }

    static VmProcess readProcess(FieldReader in) throws GarbledException {
        return new VmProcess(
                in.count(Integer.MAX_VALUE, "as a process"), in.text(), in.number(), in.number(), readVm(in));
    }

    static void write(AllocationFailure failure, FieldWriter out) {
        out.choice(failure.kind())
                .number(failure.micros())
                .number(failure.safepoint())
                .number(failure.process());
    }

    static AllocationFailure readFailure(FieldReader in) throws GarbledException {
        return new AllocationFailure(
                in.choice(AllocationFailure.Kind.class),
                in.number(),
                in.number(),
                in.count(Integer.MAX_VALUE, "as a process"));
    }
}
