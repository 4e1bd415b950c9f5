package org.heapspy.analysis.holders;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.JavaField;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.javaheap.StackChunks;
import org.heapspy.javaheap.StackSlot;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Root;
import org.heapspy.model.Strength;
import org.jspecify.annotations.Nullable;

/** Names the steps of paths as a programmer would. */
public final class Places {
    /**
     * A place at which a path restarts, since how it was reached says little about who holds the objects below.
     *
     * @param instance distinguishes instances of the same place: the thread, or the class of one loader
     */
    record Anchor(Place place, int instance) {}

    private enum Special {
        CLASS,
        THREAD_LOCAL_ENTRY,
        CLASS_VALUE_ENTRY,
        FINALIZER,
        STACK_CHUNK
    }

    private static final Map<String, Special> SPECIALS = Map.of(
            "java.lang.Class",
            Special.CLASS,
            "java.lang.ThreadLocal$ThreadLocalMap$Entry",
            Special.THREAD_LOCAL_ENTRY,
            "java.lang.ClassValue$Entry",
            Special.CLASS_VALUE_ENTRY,
            "java.lang.ref.Finalizer",
            Special.FINALIZER,
            StackChunks.CLASS,
            Special.STACK_CHUNK);

    static final Place CLASSES = Place.of(Place.Kind.CLASSES);

    private static final Set<String> LINKS_TO_LOADERS = Set.of("<loader>", "<loaded class>");

    /** The owner of a key or of an entry is never further up than this, unless it is at the head of a long list. */
    private static final int FARTHEST_OWNER = 64;

    private final HeapSnapshot heap;
    private final @Nullable JavaHeap java;
    private final ObjectGraph graph;
    private final ShortestPaths paths;
    private final Roles roles;
    private final @Nullable Special[] specials;
    private final Map<Integer, List<String>> staticsByClass = new ConcurrentHashMap<>();

    private Places(HeapAnalysis analysis) {
        heap = analysis.snapshot();
        java = JavaHeap.of(heap).orElse(null);
        graph = heap.graph();
        paths = analysis.paths();
        roles = Roles.of(analysis);
        specials = graph.classes().stream()
                .map(type -> java == null ? null : SPECIALS.get(type.name()))
                .toArray(Special[]::new);
    }

    public static Places of(HeapAnalysis heap) {
        return heap.part(Places.class, progress -> new Places(heap), share -> {});
    }

    /**
     * An object's path from its root, with each place once and without collection internals. It also represents the
     * path of {@code last}, so a thread name keeps only what the two paths have in common.
     */
    public List<Place> pathTo(int object, int last) {
        Deque<Place> steps = new ArrayDeque<>();
        int at = object;
        for (int parent; (parent = paths.parent(at)) != ObjectGraph.NONE; at = parent) {
            // Skip the repeated links of a long list.
            if (steps.isEmpty() || graph.classOf(parent) != graph.classOf(at) || mayAnchor(parent)) {
                stepTo(at)
                        .filter(step -> !LINKS_TO_LOADERS.contains(step.member()))
                        .ifPresent(steps::push);
            }
        }
        Place root = ofRoot(at).place();
        if (root.kind() != Place.Kind.CLASSES || steps.isEmpty()) {
            steps.push(root);
        }
        boolean onStack = root.kind() == Place.Kind.LOCAL_VARIABLE;
        String thread = onStack || root.kind() == Place.Kind.THREAD
                ? commonName(
                        paths.rootOf(at).name(),
                        paths.rootOf(paths.startOf(last)).name())
                : "";
        if (!thread.isEmpty()) {
            if (!onStack) {
                steps.pop();
            }
            steps.push(new Place(Place.Kind.THREAD, "", thread));
        }
        return steps.stream().distinct().toList();
    }

    /** The nearest place on an object's path that is not generic, or else the nearest of any kind. */
    public Place ownerOf(int object) {
        Place nearest = null;
        int at = object;
        for (int steps = 0;
                steps < FARTHEST_OWNER && paths.parent(at) != ObjectGraph.NONE;
                steps++, at = paths.parent(at)) {
            Place place = stepTo(at).orElse(null);
            if (place != null && !place.isGeneric()) {
                return place;
            }
            nearest = nearest == null ? place : nearest;
        }
        Place root = paths.parent(at) == ObjectGraph.NONE ? ofRoot(at).place() : Place.of(Place.Kind.JVM);
        return nearest != null && root.isGeneric() ? nearest : root;
    }

    /** The field that a reference is, or empty within a collection. */
    public Optional<Place> of(int owner, int reference) {
        Anchor anchor = anchor(owner, reference);
        if (anchor != null) {
            return Optional.of(anchor.place);
        }
        return roles.of(owner).hasFields() ? Optional.of(field(owner, reference)) : Optional.empty();
    }

    /** Whether any reference of an object can be an anchor. */
    public boolean mayAnchor(int object) {
        return mayAnchorIn(graph.classOf(object));
    }

    boolean mayAnchorIn(int type) {
        return specials[type] != null;
    }

    boolean isClassType(int type) {
        return specials[type] == Special.CLASS;
    }

    boolean isClass(int object) {
        return isClassType(graph.classOf(object));
    }

    /** Of an object that has a path and no parent. */
    Anchor ofRoot(int object) {
        int root = paths.rootIndexOf(object);
        Root.Kind kind = graph.roots().kind(root);
        if (kind == Root.Kind.SYSTEM_CLASS || kind == Root.Kind.CLASS_FIELD) {
            return new Anchor(CLASSES, object);
        }
        Optional<StackSlot> slot = java == null ? Optional.empty() : java.slotOfRoot(root);
        return slot.map(Places::ofSlot)
                .orElseGet(() -> new Anchor(
                        switch (kind) {
                            case VARIABLE, POSSIBLE_VARIABLE, STACK_WORD, NEW_OBJECT ->
                                new Place(
                                        Place.Kind.VARIABLE,
                                        "",
                                        paths.rootOf(object).name());
                            case THREAD -> new Place(Place.Kind.THREAD, graph.className(graph.classOf(object)), "");

                            case JNI_GLOBAL, JNI_LOCAL -> Place.of(Place.Kind.JNI_HANDLE);
                            default -> Place.of(Place.Kind.JVM);
                        },
                        object));
    }

    @Nullable
    Anchor anchor(int owner, int reference) {
        Special special = specials[graph.classOf(owner)];
        if (special == null || java == null) {
            return null;
        }
        return switch (special) {
            case CLASS -> ofStatic(java, owner, reference);
            case THREAD_LOCAL_ENTRY ->
                isValue(java, owner, reference)
                        ? new Anchor(
                                byKey(Place.Kind.THREAD_LOCAL, java.reference(owner, "referent")), paths.parent(owner))
                        : null;
            case CLASS_VALUE_ENTRY ->
                isValue(java, owner, reference)
                        ? new Anchor(byKey(Place.Kind.CLASS_VALUE, classValueOf(java, owner)), owner)
                        : null;
            case FINALIZER ->
                graph.strength(owner, reference) == Strength.FINAL
                        ? new Anchor(Place.of(Place.Kind.FINALIZER_QUEUE), 0)
                        : null;
            case STACK_CHUNK ->
                java.slotOf(owner, reference).map(Places::ofSlot).orElse(null);
        };
    }

    /** An inherited field of the JDK's is named by the class that declares it. */
    Place field(int owner, int reference) {
        String className =
                heap.isClass(owner) ? Roles.withoutNumbers(heap.name(owner)) : roles.nameOf(graph.classOf(owner));
        String declarer = java == null
                ? className
                : java.classOf(owner).fields().stream()
                        .filter(field -> field.reference() == reference)
                        .map(JavaField::owner)
                        .filter(Roles::isJdk)
                        .findFirst()
                        .orElse(className);
        return new Place(Place.Kind.FIELD, declarer, graph.referenceName(owner, reference));
    }

    private Optional<Place> stepTo(int object) {
        int parent = paths.parent(object);
        // Skip arrays: finding the reference would need a search, and it has no name anyway.
        return roles.of(parent).hasFields() || mayAnchor(parent)
                ? of(parent, paths.referenceTo(object))
                : Optional.empty();
    }

    private @Nullable Anchor ofStatic(JavaHeap typed, int owner, int reference) {
        List<String> names = staticsByClass.computeIfAbsent(
                owner,
                key -> typed.describedBy(owner).stream()
                        .flatMap(type -> typed.statics(type).stream())
                        .filter(field -> field.type() == BasicType.OBJECT)
                        .map(JavaField::name)
                        .toList());
        int position = reference - typed.classOf(owner).references();
        return position >= 0 && position < names.size()
                ? new Anchor(
                        new Place(Place.Kind.STATIC_FIELD, Roles.withoutNumbers(heap.name(owner)), names.get(position)),
                        owner)
                : null;
    }

    /**
     * Names the field that holds a key. That may be a field of the key's own value, which is how a {@code ThreadLocal}
     * pins a class loader.
     */
    private Place byKey(Place.Kind kind, int key) {
        if (key == ObjectGraph.NONE || paths.strength(key) != Strength.STRONG) {
            return Place.of(kind);
        }
        int at = key;
        for (int steps = 0;
                steps < FARTHEST_OWNER && paths.parent(at) != ObjectGraph.NONE;
                steps++, at = paths.parent(at)) {
            int parent = paths.parent(at);
            if (roles.of(parent).hasFields()) {
                Place owner = field(parent, paths.referenceTo(at));
                return new Place(kind, owner.className(), owner.member());
            }
        }
        return Place.of(kind);
    }

    /** A common name for two threads of a pool, with a star for their numbers. Empty if they differ in other ways. */
    private static String commonName(String one, String other) {
        if (one.equals(other)) {
            return one;
        }
        return Stream.of("\\d+$", "\\d+")
                .filter(numbers -> one.replaceAll(numbers, "*").equals(other.replaceAll(numbers, "*")))
                .map(numbers -> one.replaceAll(numbers, "*"))
                .findFirst()
                .orElse("");
    }

    private static Anchor ofSlot(StackSlot slot) {
        return new Anchor(
                Roles.programFrameOf(slot.callers())
                        .map(frame -> new Place(Place.Kind.LOCAL_VARIABLE, frame.className(), frame.method()))
                        .orElse(Place.of(Place.Kind.LOCAL_VARIABLE)),
                slot.thread());
    }

    private static boolean isValue(JavaHeap typed, int entry, int reference) {
        return typed.classOf(entry)
                .field("value")
                .filter(field -> field.reference() == reference)
                .isPresent();
    }

    /** An entry is itself a weak reference to its version or, in later JDKs, has a field with one. */
    private static int classValueOf(JavaHeap typed, int entry) {
        int weak = typed.reference(entry, "version");
        return typed.reference(typed.reference(weak == ObjectGraph.NONE ? entry : weak, "referent"), "classValue");
    }
}
