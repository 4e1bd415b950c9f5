package org.heapspy.text;

import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.inspections.NativeOwners;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ProcessSample;
import org.heapspy.table.Type;

/** The words for the memory of a whole process. */
public final class ProcessText {
    private ProcessText() {}

    public static String of(MemoryKind kind) {
        return switch (kind) {
            case JAVA_HEAP -> "Java heap";
            case METASPACE -> "Metaspace";
            case CODE -> "Compiled code";
            case GC -> "Collector's tables";
            case STACKS -> "Thread stacks";
            case DIRECT_BUFFERS -> "Direct buffers";
            case MALLOC -> "malloc, in use";
            case MALLOC_FREE -> "malloc, freed but kept";
            case FILES -> "Files";
            case OTHER -> "Other";
        };
    }

    public static String headline(ProcessSample sample) {
        long limit = sample.container().limitBytes();
        return (sample.basis() == ProcessSample.Basis.COMMITTED ? "Committed " : "Resident ")
                + Bytes.text(sample.totalBytes())
                + (limit > 0 ? " of the container's " + Bytes.text(limit) : "")
                + (sample.swapBytes() > 0 ? ", and " + Bytes.text(sample.swapBytes()) + " in swap" : "")
                + (sample.otherChargesBytes() > 0
                        ? ". Another " + Bytes.text(sample.otherChargesBytes()) + " counts against the container"
                        : "");
    }

    /** The limitations of the sample's figures, or empty if there are none. */
    public static String caveat(ProcessSample sample) {
        return switch (sample.basis()) {
            case MAPPINGS ->
                "The JVM's memory cannot be read, so its heap, code and Metaspace count as Other, and malloc's memory is not split into used and free.";
            case ESTIMATED -> "The breakdown is estimated from the JVM's committed sizes.";
            case COMMITTED ->
                "These are committed sizes, so less may be resident. They exclude what native libraries allocate with malloc.";
            case RESIDENT ->
                sample.allocator() == ProcessSample.Allocator.GLIBC
                        ? ""
                        : "heapspy does not recognise this malloc, so its memory is not split into used and free, and may count as Other.";
        };
    }

    public static String of(ProcessSample.PageRun run) {
        return of(run.kind()) + (run.name().isEmpty() ? "" : ": " + Printable.line(run.name())) + ". "
                + Bytes.text(run.residentBytes())
                + (run.bytes() == 0
                        ? "."
                        : " resident in " + Bytes.text(run.bytes()) + " at 0x" + Long.toHexString(run.address()) + ".");
    }

    public static String name(NativeOwners.Owner owner) {
        Holder holder = owner.holder();
        if (holder != null) {
            return HolderText.name(holder);
        }
        String name = Printable.line(owner.name());
        return switch (owner.unit()) {
            case THREAD -> name.isEmpty() ? "non-Java threads" : "the threads " + name;
            case MAPPING -> name.substring(name.lastIndexOf('/') + 1);
            case CLASS -> owner.object() == ObjectGraph.NONE ? "the bootstrap loader" : ObjectText.simpleName(name);
            case BUFFER, MAPPED_BUFFER, SEGMENT, DEFLATER, INFLATER -> "garbage that is not yet collected";
        };
    }

    /** As in "about 102 MB in 400 deflaters". */
    public static String share(NativeOwners.Owner owner) {
        if (owner.unit() == NativeOwners.Unit.MAPPING) {
            return Bytes.text(owner.bytes());
        }
        String count = owner.unit() == NativeOwners.Unit.CLASS
                ? Counts.text(owner.count(), "class", "classes")
                : Counts.text(owner.count(), Type.wordFor(owner.unit()).replace('-', ' '));
        return (owner.isEstimate() ? "about " : "") + Bytes.text(owner.bytes()) + " in " + count;
    }
}
