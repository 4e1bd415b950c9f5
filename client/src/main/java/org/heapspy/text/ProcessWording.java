package org.heapspy.text;

import java.util.stream.Collectors;
import org.heapspy.analysis.findings.MemoryLimitRule;
import org.heapspy.analysis.findings.NativeMemoryRule;
import org.heapspy.analysis.findings.ProcessHistory;
import org.heapspy.analysis.findings.Stretch;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Readings;
import org.heapspy.model.Vm;

/** The words for what the rules find in a whole process. */
final class ProcessWording {
    private static final int LEAST_ARENAS_TO_MERGE = 4;

    private ProcessWording() {}

    static Wording of(NativeMemoryRule.OutsideHeap result, Vm vm) {
        ProcessSample sample = result.sample();
        NativeMemoryRule.Excess chief = result.excesses().get(0);
        String heap = sample.kinds().containsKey(MemoryKind.JAVA_HEAP)
                ? ", of which the Java heap is only " + Bytes.text(sample.bytesOf(MemoryKind.JAVA_HEAP))
                : "";
        return new Wording(
                subject(chief.kind(), sample)
                        + (chief.growth() == null
                                ? ": " + Bytes.text(chief.bytes()) + " outside the heap"
                                : " keeps growing")
                        + chief.owners().stream()
                                .findFirst()
                                .map(owner -> ", held by " + ProcessText.name(owner))
                                .orElse(""),
                ((sample.basis() == ProcessSample.Basis.COMMITTED
                                        ? "The JVM has committed at least "
                                        : "The process takes ")
                                + Bytes.text(sample.totalBytes()) + heap + ".\n"
                                + result.excesses().stream()
                                        .map(excess -> sentence(excess, sample))
                                        .collect(Collectors.joining("\n"))
                                + "\n" + ProcessText.caveat(sample))
                        .strip(),
                result.holders().stream().findFirst().map(HeapWording::adviceOn).orElse("") + advice(result, vm));
    }

    static Wording of(MemoryLimitRule.OverLimit result) {
        String about = result.isEstimate() ? "about " : "";
        String limit = "the container's limit of " + Bytes.text(result.limitBytes());
        String sum = result.cannotFit()
                ? "The heap may grow to " + Bytes.text(result.heapLimitBytes()) + ", and the rest of the process takes "
                        + about
                        + Bytes.text(result.restBytes()) + ". That is "
                        + Bytes.text(result.heapLimitBytes() + result.restBytes())
                        + ", which is more than " + limit + ". The process takes " + Bytes.text(result.usedBytes())
                        + " now."
                : "The process takes " + about + Bytes.text(result.usedBytes()) + " of " + limit + ".";
        boolean grows = result.microsLeft() != Readings.UNKNOWN;
        return new Wording(
                result.cannotFit()
                        ? "The heap and the rest of the process cannot both fit in the container"
                        : "The process is nearing its container's limit",
                sum
                        + (grows
                                ? " At its present rate it reaches the limit in about "
                                        + NumberText.longDuration(result.microsLeft()) + "."
                                : ""),
                "The kernel kills a process at that limit, with no OutOfMemoryError. "
                        + (grows
                                ? "Stop the growth outside the heap: more memory would only delay the kill."
                                : "Give the container more memory, or shrink the heap."));
    }

    private static String subject(MemoryKind kind, ProcessSample sample) {
        return switch (kind) {
            case DIRECT_BUFFERS ->
                sample.basis() == ProcessSample.Basis.COMMITTED
                        ? "Memory of direct buffers, Unsafe or foreign segments"
                        : "Direct buffer memory";
            case MALLOC -> "Memory from malloc";
            case MALLOC_FREE -> "Freed memory that malloc has kept";
            case STACKS -> "Thread stack memory";
            case OTHER -> "Unclassified memory";
            default -> ProcessText.of(kind);
        };
    }

    private static String sentence(NativeMemoryRule.Excess excess, ProcessSample sample) {
        ProcessHistory.Growth growth = excess.growth();
        return subject(excess.kind(), sample) + " is " + Bytes.text(excess.bytes())
                + (growth == null
                        ? "."
                        : ", and has grown by " + Bytes.text(growth.bytes()) + during(growth.stretch()) + ".")
                + excess.owners().stream()
                        .map(owner -> " Held by " + ProcessText.name(owner) + ": " + ProcessText.share(owner) + ".")
                        .collect(Collectors.joining());
    }

    /** Saved outputs of Native Memory Tracking have no timestamps. */
    private static String during(Stretch stretch) {
        return stretch.micros() > 0
                ? " in " + NumberText.longDuration(stretch.micros())
                : " over " + Counts.text(stretch.toSafepoint() - stretch.fromSafepoint() + 1, "output");
    }

    private static String advice(NativeMemoryRule.OutsideHeap result, Vm vm) {
        NativeMemoryRule.Excess excess = result.excesses().get(0);
        boolean hasSnapshot = result.hasSnapshot();
        String findOwner = hasSnapshot
                ? ""
                : " To name the holder in a running JVM, choose Find the owners in the Process picture, or add --heap to the command.";
        return switch (excess.kind()) {
            case DIRECT_BUFFERS ->
                "A direct buffer keeps its memory until it is collected, and a pooled one until it is released. Release the buffers, or limit how many are held."
                        + findOwner;
            case MALLOC ->
                excess.owners().isEmpty() && hasSnapshot
                        ? "heapspy found no Java object that owns this memory, so look at the native libraries, and at calls to Unsafe or the foreign memory API."
                        : "Call end() on each Deflater and Inflater, close each zip stream, close each foreign arena, and release each pooled buffer."
                                + findOwner;
            case MALLOC_FREE ->
                "This is not a leak: the program has freed this memory, and glibc keeps it for reuse. "
                        + "'jcmd PID System.trim_native_heap' returns it to the OS now."
                        + (result.arenasWithFree() >= LEAST_ARENAS_TO_MERGE
                                ? " It is spread over " + result.arenasWithFree()
                                        + " arenas: with MALLOC_ARENA_MAX=2 in the JVM's environment, threads reuse each other's freed memory."
                                : "")
                        + (vm.jdk() < NativeMemoryRule.FIRST_JDK_WITH_PERIODIC_TRIM
                                ? " From JDK 17.0.12 and 21.0.3, -XX:TrimNativeHeapInterval=5000 makes the JVM trim periodically."
                                : "");
            case STACKS ->
                "Limit the size of the pool that creates these threads, or end them when their work is done.";
            case METASPACE ->
                "Look for leaked class loaders, and for classes that are generated again and again." + findOwner;
            default -> "Look at the native libraries, and at any allocator that replaces malloc.";
        };
    }
}
