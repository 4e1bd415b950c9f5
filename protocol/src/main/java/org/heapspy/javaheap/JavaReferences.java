package org.heapspy.javaheap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.heapspy.column.LongMap;
import org.heapspy.model.GraphBuilder;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ObjectList;
import org.heapspy.model.StackFrame;
import org.heapspy.model.Strength;
import org.jspecify.annotations.Nullable;

/**
 * The references of Java objects. Each has its fields or elements, then its links, and last its class if that can be
 * unloaded. A class links to its static fields and what the JVM keeps for it, a loader to its classes, and the stack
 * chunk of a parked virtual thread to its local variables.
 */
final class JavaReferences implements GraphBuilder.References {
    /** The target and the name are computed lazily. */
    private record Link(IntSupplier target, Supplier<String> name) {}

    private final RawHeap raw;
    private final ObjectList objects;

    private final JavaClasses classes;
    private final RootTable roots;
    private final JavaThreads threads;
    private final Map<Integer, List<JavaClass>> loaded = new HashMap<>();
    private final LongMap threadsByChunk = new LongMap();

    /** By class: whether any of its instances has links. */
    private final boolean[] linked;

    /** By class: how many references each instance has, or -1 if they differ. */
    private final int[] fixedCounts;

    /** Built lazily, since a cached graph does not need it. */
    private volatile @Nullable AddressIndex index;

    JavaReferences(RawHeap raw, JavaClasses classes, RootTable roots, JavaThreads threads) {
        this.raw = raw;
        this.classes = classes;
        this.roots = roots;
        this.threads = threads;
        objects = raw.objects();
        linked = new boolean[classes.all.size()];
        for (JavaClass type : classes.all) {
            if (type.object() != ObjectGraph.NONE) {
                linked[objects.classOf(type.object())] = true;
            }
            if (classes.isUnloadable(type)) {
                linked[objects.classOf(type.loader())] = true;
                loaded.computeIfAbsent(type.loader(), loader -> new ArrayList<>())
                        .add(type);
            }
        }
        for (int thread = 0; thread < raw.threads(); thread++) {
            if (roots.chunkOf(thread) != ObjectGraph.NONE) {
                linked[objects.classOf(roots.chunkOf(thread))] = true;
                threadsByChunk.put(roots.chunkOf(thread), thread);
            }
        }
        fixedCounts = classes.all.stream()
                .mapToInt(type -> linked[type.index()] || type.elements() == BasicType.OBJECT
                        ? -1
                        : count(ObjectGraph.NONE, type))
                .toArray();
    }

    @Override
    public int count(int object) {
        int fixed = fixedCounts[objects.classOf(object)];
        return fixed >= 0 ? fixed : count(object, classes.of(object));
    }

    private int count(int object, JavaClass type) {
        return own(object, type)
                + (linked[type.index()] ? linksOf(object, type).size() : 0)
                + (classes.isUnloadable(type) ? 1 : 0);
    }

    @Override
    public void write(int object, GraphBuilder.Slots slots) {
        JavaClass type = classes.of(object);
        if (type.elements() == BasicType.OBJECT) {
            writeElements(object, slots);
        } else if (type.elements() == null && type.referenceOffsets.length > 0) {
            writeFields(type, raw.contents(object), slots);
        }
        if (linked[type.index()]) {
            linksOf(object, type).forEach(link -> slots.add(link.target.getAsInt()));
        }
        if (classes.isUnloadable(type)) {
            slots.add(type.object());
        }
    }

    @Override
    public String name(int object, int reference, int count) {
        JavaClass type = classes.of(object);
        List<Link> links = linksOf(object, type);
        int beyond = reference - (count - links.size() - (classes.isUnloadable(type) ? 1 : 0));
        if (beyond >= 0) {
            return beyond < links.size() ? links.get(beyond).name.get() : "<class>";
        }
        return type.elements() != null
                ? "[" + reference + "]"
                : type.fields().stream()
                        .filter(field -> field.reference() == reference)
                        .findFirst()
                        .orElseThrow()
                        .name();
    }

    @Override
    public Strength weakness(int object, int reference) {
        JavaClass type = classes.of(object);
        return reference == type.referent ? type.referentStrength : Strength.WEAK;
    }

    /** For a reference of a parked thread's stack chunk that is one of its local variables. */
    Optional<StackSlot> slotOf(int chunk, int reference) {
        long thread = threadsByChunk.get(chunk);
        int local = reference - classes.of(chunk).referenceOffsets.length;
        return thread == LongMap.ABSENT || local < 0
                ? Optional.empty()
                : roots.localsOf((int) thread).skip(local).boxed().findFirst().flatMap(threads::slotOf);
    }

    /** Frees the address index once the graph is built. */
    void finish() {
        index = null;
    }

    private void writeElements(int array, GraphBuilder.Slots slots) {
        AddressIndex addresses = addressIndex();
        int step = raw.referenceBytes();
        for (long at = raw.contents(array), end = at + (long) step * raw.length(array); at < end; at += step) {
            slots.add(addresses.objectAt(raw.reference(at)));
        }
    }

    private void writeFields(JavaClass type, long contents, GraphBuilder.Slots slots) {
        AddressIndex addresses = addressIndex();
        int[] offsets = type.referenceOffsets;
        for (int reference = 0; reference < offsets.length; reference++) {
            slots.add(
                    contents == RawHeap.ABSENT
                            ? ObjectGraph.NONE
                            : addresses.objectAt(raw.reference(contents + offsets[reference])),
                    reference != type.discovered
                            && (reference != type.referent || type.referentStrength == Strength.STRONG));
        }
    }

    private int own(int object, JavaClass type) {
        if (type.elements() == null) {
            return type.referenceOffsets.length;
        }
        return type.elements() == BasicType.OBJECT ? raw.length(object) : 0;
    }

    private List<Link> linksOf(int object, JavaClass type) {
        if (!linked[type.index()]) {
            return List.of();
        }
        List<Link> links = new ArrayList<>();
        JavaClass described = classes.describedBy(object);
        if (described != null) {
            addLinksOfClass(described, links);
        }
        loaded.getOrDefault(object, List.of())
                .forEach(each -> links.add(new Link(each::object, () -> "<loaded class>")));
        long thread = threadsByChunk.get(object);
        if (thread != LongMap.ABSENT) {
            roots.localsOf((int) thread)
                    .forEach(row -> links.add(new Link(() -> roots.object(row), () -> nameOfLocal(row))));
        }
        return links;
    }

    private void addLinksOfClass(JavaClass type, List<Link> links) {
        for (RawClass.Field field : type.raw.statics()) {
            if (field.type() == BasicType.OBJECT) {
                links.add(new Link(() -> addressIndex().objectAt(raw.read(BasicType.OBJECT, field.at())), field::name));
            }
        }
        links.add(new Link(
                () -> type.superclass().map(JavaClass::object).orElse(ObjectGraph.NONE), () -> "<superclass>"));
        links.add(new Link(type::loader, () -> "<loader>"));
        for (RawClass.Link link : type.raw.links()) {
            links.add(new Link(() -> addressIndex().objectAt(link.address()), () -> switch (link.kind()) {
                case CONSTANTS -> "<constants>";
                case INIT_LOCK -> "<init lock>";
                case SIGNERS -> "<signers>";
                case PROTECTION_DOMAIN -> "<protection domain>";
            }));
        }
    }

    private String nameOfLocal(int row) {
        StackFrame frame = threads.frameOf(row);
        return frame == null
                ? "<possibly in a frame>"
                : "<local variable in " + frame.className() + "." + frame.method() + ">";
    }

    private AddressIndex addressIndex() {
        AddressIndex known = index;
        return known != null ? known : indexAddresses();
    }

    private synchronized AddressIndex indexAddresses() {
        AddressIndex known = index == null ? raw.addressIndex() : index;
        index = known;
        return known;
    }
}
