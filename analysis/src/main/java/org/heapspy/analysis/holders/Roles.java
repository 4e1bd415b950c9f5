package org.heapspy.analysis.holders;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.javaheap.collections.JavaCollections;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.StackFrame;
import org.jspecify.annotations.Nullable;

/** What each class of a heap is to a programmer who reads a path. */
public final class Roles {
    public enum Role {
        /** Someone wrote it for this program or its libraries. */
        PROGRAM,
        JDK,
        /** One of the JDK's, whose entries can be counted. */
        COLLECTION,
        /** It only passes on what it holds: an array, a node of a collection, a reference, or a library's container. */
        INSIDE;

        public boolean hasFields() {
            return this == PROGRAM || this == JDK;
        }
    }

    private static final List<String> JDK_PACKAGES = List.of("java.", "javax.", "jdk.", "sun.", "com.sun.");

    private static final List<String> JDK_WRAPPERS =
            List.of("java.lang.ref.", "java.util.concurrent.atomic.AtomicReference", "java.util.Optional");

    /**
     * Containers of these libraries count as internals, since a programmer can change only the field that holds them.
     * Their packages may be shaded.
     */
    private static final List<String> CONTAINERS = List.of(
            "benmanes.caffeine.cache.",
            "google.common.cache.",
            "google.common.collect.",
            "commons.collections",
            "org.eclipse.collections.",
            "it.unimi.dsi.fastutil.",
            "gnu.trove.",
            "carrotsearch.hppc.",
            "org.jctools.",
            "org.agrona.collections.",
            "netty.util.collection.",
            "org.ehcache.",
            "net.sf.ehcache.",
            "org.cache2k.",
            "concurrentlinkedhashmap.",
            "springframework.util.Concurrent",
            "springframework.util.Linked",
            "scala.collection.",
            "kotlin.collections.",
            "clojure.lang.Persistent",
            "io.vavr.collection.");

    private static final String LAMBDA = "$$Lambda";

    private final ObjectGraph graph;
    private final @Nullable JavaCollections collections;
    private final Role[] byClass;
    private final String[] names;
    private final int[] likes;

    private Roles(HeapSnapshot heap) {
        graph = heap.graph();
        Optional<JavaHeap> java = JavaHeap.of(heap);
        collections = java.map(JavaCollections::new).orElse(null);
        byClass = java.map(typed -> typed.classes().stream().map(this::roleOf))
                .orElseGet(() ->
                        graph.classes().stream().map(type -> type.name().endsWith("[]") ? Role.INSIDE : Role.PROGRAM))
                .toArray(Role[]::new);
        names = graph.classes().stream()
                .map(type -> withoutNumbers(type.name()))
                .toArray(String[]::new);
        Map<String, Integer> first = new HashMap<>();
        likes = IntStream.range(0, names.length)
                .map(type -> first.computeIfAbsent(names[type], name -> type))
                .toArray();
    }

    public static Roles of(HeapAnalysis heap) {
        return heap.part(Roles.class, progress -> new Roles(heap.snapshot()), share -> {});
    }

    public static boolean isJdk(String className) {
        for (String start : JDK_PACKAGES) {
            if (className.startsWith(start)) {
                return true;
            }
        }
        return false;
    }

    /** The first of some frames that is not the JDK's, or else the first. */
    public static Optional<StackFrame> programFrameOf(List<StackFrame> frames) {
        return frames.stream()
                .filter(frame -> !isJdk(frame.className()))
                .findFirst()
                .or(() -> frames.stream().findFirst());
    }

    /** A hidden class's address and a lambda's number differ from one loader to the next, and from run to run. */
    static String withoutNumbers(String className) {
        int address = className.indexOf("/0x");
        int lambda = className.indexOf(LAMBDA);
        if (lambda >= 0) {
            return className.substring(0, lambda + LAMBDA.length());
        }
        return address < 0 ? className : className.substring(0, address);
    }

    String nameOf(int type) {
        return names[type];
    }

    /** The first class that has the same {@link #nameOf name}, whatever its loader. */
    int likeOf(int type) {
        return likes[type];
    }

    public Role of(int object) {
        return byClass[graph.classOf(object)];
    }

    public Role ofClass(int type) {
        return byClass[type];
    }

    /** Of a Java heap. */
    public JavaCollections collections() {
        return requireNonNull(collections);
    }

    private Role roleOf(JavaClass type) {
        String name = type.name();
        if (type.elements() != null) {
            return type.elements() == BasicType.OBJECT ? Role.INSIDE : Role.JDK;
        } else if (collections().kindOf(type).isPresent()) {
            return Role.COLLECTION;
        } else if (collections().isInternal(type)) {
            return Role.INSIDE;
        } else if (isJdk(name)) {
            return JDK_WRAPPERS.stream().anyMatch(name::startsWith) ? Role.INSIDE : Role.JDK;
        }
        return CONTAINERS.stream().anyMatch(name::contains) ? Role.INSIDE : Role.PROGRAM;
    }
}
