package org.heapspy.hotspot.memory;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.ArrayStore;
import org.heapspy.model.GcHeader;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.heapspy.model.Root;
import org.heapspy.storage.MappedArrays;

/** The objects of a JVM, in a copy of its heap that was taken while it was held. */
final class MemoryGraph implements ObjectGraph {
    private final MappedArrays arrays;
    private final Memory heap;
    private final HeapSample sample;
    private final ObjectHeaders headers;
    private final ObjectSizer sizer;
    private final WalkedObjects objects;
    private final VmRoots outside;
    private final List<VmClass> classes;
    private final List<Root> roots;
    private final boolean excerpt;
    private final BitSet linked = new BitSet();
    private final int[] mirrors;

    /** The JVM must still be held. */
    MemoryGraph(FrozenMemory jvm, HeapSample sample, WalkedObjects objects, boolean excerpt) {
        this.sample = sample;
        this.objects = objects;
        this.excerpt = excerpt;
        arrays = objects.arrays;
        heap = objects.heap;
        headers = jvm.headers;
        sizer = jvm.sizer;
        outside = new VmRoots(jvm, heap, objects::objectAt);
        classes = List.copyOf(jvm.classes.all);
        objects.stackChunks.forEach(this::linkFrames);
        outside.links.keySet().forEach(linked::set);
        mirrors = IntStream.range(0, classes.size())
                .map(type -> outside.mirrors.getOrDefault(type, NONE))
                .toArray();
        // A path starts at the first root that is nearest, so those that are certain come first.
        roots = excerpt
                ? List.of()
                : Stream.concat(
                                outside.roots.stream(),
                                new VmThreads(jvm.tables, jvm.memory)
                                        .roots(headers, objects::objectAt, values()::threadName).stream())
                        .sorted(Comparator.comparing(root -> root.kind() == Root.Kind.POSSIBLE))
                        .toList();
    }

    @Override
    public int size() {
        return objects.size();
    }

    @Override
    public long address(int object) {
        return objects.address(object);
    }

    @Override
    public long bytes(int object) {
        return sizer.bytes(heap, address(object), typeOf(object));
    }

    @Override
    public int classOf(int object) {
        return objects.type(object);
    }

    @Override
    public int classes() {
        return classes.size();
    }

    @Override
    public String className(int type) {
        return classes.get(type).name();
    }

    /** Its fields or elements, then its links, and then its class if that can be unloaded. */
    @Override
    public int references(int object) {
        return slots(object)
                + (mirrors[classOf(object)] == NONE ? 0 : 1)
                + linksOf(object).size();
    }

    @Override
    public int target(int object, int reference) {
        int beyond = reference - slots(object);
        if (beyond < 0) {
            return objects.objectAt(headers.reference(heap, address(object) + offsetOf(typeOf(object), reference)));
        }
        return beyond < linksOf(object).size() ? linksOf(object).get(beyond).target() : mirrors[classOf(object)];
    }

    @Override
    public int strongTarget(int object, int reference) {
        VmClass type = typeOf(object);
        boolean weak = type.weakAt() >= 0
                && reference < type.references().size()
                && offsetOf(type, reference) == type.weakAt();
        return weak ? NONE : target(object, reference);
    }

    @Override
    public String referenceName(int object, int reference) {
        VmClass type = typeOf(object);
        int beyond = reference - slots(object);
        if (beyond < 0) {
            return type.shape() == VmClass.Shape.ARRAY
                    ? "[" + reference + "]"
                    : type.references().get(reference).name();
        }
        return beyond < linksOf(object).size() ? linksOf(object).get(beyond).name() : "<class>";
    }

    @Override
    public List<Root> roots() {
        return roots;
    }

    @Override
    public List<Extent> extents() {
        return sample.extents();
    }

    @Override
    public boolean isClass(int object) {
        return typeOf(object).shape() == VmClass.Shape.MIRROR && outside.mirrored.containsKey(object);
    }

    @Override
    public String name(int object) {
        return isClass(object) ? requireNonNull(outside.mirrored.get(object)).name() : "";
    }

    /** The JVM stops counting an object's age when it promotes it. */
    @Override
    public GcHeader header(int object) {
        GcHeader.Generation generation = sample.generationAt(address(object));
        boolean young = generation == GcHeader.Generation.EDEN || generation == GcHeader.Generation.SURVIVOR;
        return new GcHeader(
                GcHeader.Colour.WHITE,
                generation,
                GcHeader.Condition.SOUND,
                young ? headers.ageOf(heap, address(object)) : Readings.UNKNOWN,
                Readings.UNKNOWN,
                Readings.UNKNOWN);
    }

    @Override
    public List<Value> values(int object, int most) {
        return values().of(
                        object,
                        isClass(object)
                                ? requireNonNull(outside.mirrored.get(object)).statics()
                                : typeOf(object).fields(),
                        most);
    }

    @Override
    public boolean isWhole() {
        return !excerpt && objects.skippedBytes() == 0;
    }

    @Override
    public boolean isExcerpt() {
        return excerpt;
    }

    @Override
    public boolean hasExactRoots() {
        return false;
    }

    @Override
    public ArrayStore arrays() {
        return arrays;
    }

    private MemoryValues values() {
        return new MemoryValues(objects, headers, classes);
    }

    private VmClass typeOf(int object) {
        return classes.get(classOf(object));
    }

    private int slots(int object) {
        VmClass type = typeOf(object);
        return VmClass.isReference(type.element())
                ? headers.lengthOf(heap, address(object))
                : type.references().size();
    }

    private static long offsetOf(VmClass type, int slot) {
        return type.shape() == VmClass.Shape.ARRAY
                ? type.headerBytes() + ((long) slot << type.elementShift())
                : type.references().get(slot).offset();
    }

    private List<VmRoots.Link> linksOf(int object) {
        return linked.get(object) ? requireNonNull(outside.links.get(object)) : List.of();
    }

    private void linkFrames(int chunk) {
        long start = address(chunk) + typeOf(chunk).headerBytes();
        VmThreads.possibleReferences(
                        heap, headers, start, start + ObjectSizer.frameBytes(heap, address(chunk), typeOf(chunk)))
                .mapToInt(objects::objectAt)
                .distinct()
                .forEach(target -> outside.link(chunk, "<possibly in a frame>", target));
    }
}
