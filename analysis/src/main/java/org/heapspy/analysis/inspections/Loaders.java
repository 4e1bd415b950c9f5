package org.heapspy.analysis.inspections;

import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.analysis.holders.MergedPaths;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.column.LongMap;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Strength;

/** The class loaders of a heap, and those among them that keep defining the same classes. */
public final class Loaders {
    /** Plug-ins may bundle the same library, but each also has classes of its own. */
    private static final double ALIKE = 0.8;

    /** Fewer open loaders of the same classes may be the tenants of one server. */
    private static final int LEAST_OPEN = 10;

    /** A single closed loader may be about to be collected. */
    private static final int LEAST_CLOSED = 2;

    /** Generated classes, which have the same names in each loader that uses the library. */
    private static final Pattern GENERATED = Pattern.compile(
            "\\$\\$|/0x|\\$Proxy\\d|\\$ByteBuddy\\$|\\$HibernateProxy\\$|reflect\\.Generated|module-info|package-info");

    /**
     * One class loader.
     *
     * @param object {@link ObjectGraph#NONE} for the bootstrap loader
     * @param classes the classes that it defined, except arrays
     * @param duplicates the names of its classes that another loader defines too, except generated ones
     * @param closed whether the program has closed or stopped it
     */
    public record Loader(
            int object,
            long address,
            String className,
            List<JavaClass> classes,
            List<String> duplicates,
            boolean closed,
            Strength strength) {}

    /** Loaders that define the same classes, and that the program has no more use for. {@code pin} is the commonest path to them. */
    public record Leak(
            List<Loader> loaders, boolean closed, String exampleClass, MergedPaths.Route pin, long retainedBytes) {}

    private final HeapAnalysis analysis;
    private final JavaHeap heap;
    private final List<Loader> all;

    private Loaders(HeapAnalysis analysis) {
        this.analysis = analysis;
        heap = (JavaHeap) analysis.snapshot();
        Map<Integer, List<JavaClass>> byLoader = heap.classes().stream()
                .filter(type -> type.elements() == null && type.object() != ObjectGraph.NONE)
                .collect(Collectors.groupingBy(JavaClass::loader, TreeMap::new, Collectors.toList()));
        Map<String, Integer> definitions = new HashMap<>();
        byLoader.values().forEach(classes -> classes.forEach(type -> definitions.merge(type.name(), 1, Integer::sum)));
        all = byLoader.entrySet().stream()
                .map(each -> loaderOf(
                        each.getKey(),
                        each.getValue(),
                        name -> definitions.getOrDefault(name, 0) > 1 && isWritten(name)))
                .toList();
    }

    public static Loaders of(HeapAnalysis heap) {
        return heap.part(Loaders.class, progress -> new Loaders(heap), share -> {});
    }

    /** The loaders that have defined a class. */
    public List<Loader> all() {
        return all;
    }

    /** What each of {@link #all} retains together with its classes. It waits for the dominators. */
    public long[] retainedBytes() {
        var groups = new LongMap();
        for (int at = 0; at < all.size(); at++) {
            groups.put(all.get(at).object, at);
            for (JavaClass type : all.get(at).classes) {
                groups.put(type.object(), at);
            }
        }
        return heap.graph()
                .store()
                .figures(
                        "loader-retained",
                        () -> analysis.dominators()
                                .retainedByGroup(
                                        all.size(),
                                        object -> (int) groups.get(object),
                                        groups.keys()
                                                .mapToInt(Math::toIntExact)
                                                .filter(object -> object != ObjectGraph.NONE)));
    }

    /** The most loaders first. */
    public List<Leak> leaks() {
        List<Loader> suspects = all.stream()
                .filter(loader -> loader.strength == Strength.STRONG && !loader.duplicates.isEmpty())
                .filter(loader -> loader.duplicates.size()
                        >= ALIKE
                                * loader.classes.stream()
                                        .map(JavaClass::name)
                                        .filter(Loaders::isWritten)
                                        .count())
                .toList();
        Map<String, Long> counts = suspects.stream()
                .flatMap(loader -> loader.duplicates.stream())
                .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        // The rarest class of a loader tells which program it is a copy of.
        return suspects.stream()
                .collect(Collectors.groupingBy(
                        loader -> loader.closed ? loader.className : rarest(loader, counts),
                        TreeMap::new,
                        Collectors.partitioningBy(Loader::closed)))
                .values()
                .stream()
                .flatMap(byState -> byState.entrySet().stream())
                .filter(alike -> alike.getValue().size() >= (alike.getKey() ? LEAST_CLOSED : LEAST_OPEN))
                .map(alike -> leakOf(alike.getValue(), alike.getKey()))
                .sorted(Comparator.comparingInt(leak -> -leak.loaders.size()))
                .toList();
    }

    private Leak leakOf(List<Loader> loaders, boolean closed) {
        var members = new BitSet();
        loaders.forEach(loader -> members.set(loader.object));
        long[] retained = retainedBytes();
        return new Leak(
                loaders,
                closed,
                Collections.min(
                        loaders.get(0).duplicates,
                        Comparator.comparing(String::length).thenComparing(name -> name)),
                MergedPaths.of(analysis, members::get).routes().get(0),
                IntStream.range(0, all.size())
                        .filter(at -> all.get(at).object != ObjectGraph.NONE && members.get(all.get(at).object))
                        .mapToLong(at -> retained[at])
                        .sum());
    }

    private Loader loaderOf(int object, List<JavaClass> classes, Predicate<String> isDuplicate) {
        List<String> duplicates =
                classes.stream().map(JavaClass::name).filter(isDuplicate).toList();
        return object == ObjectGraph.NONE
                ? new Loader(object, 0, "bootstrap", classes, duplicates, false, Strength.STRONG)
                : new Loader(
                        object,
                        heap.graph().address(object),
                        heap.classOf(object).name(),
                        classes,
                        duplicates,
                        isClosed(object),
                        analysis.paths().strength(object));
    }

    /** A {@code URLClassLoader} closes its class path, and Tomcat's loader has a state. */
    private boolean isClosed(int loader) {
        return heap.primitive(heap.reference(loader, "ucp"), "closed").orElse(0) != 0
                || heap.text(heap.reference(heap.reference(loader, "state"), "name"), JavaHeap.LONGEST_TEXT)
                        .filter(Set.of("STOPPED", "DESTROYED")::contains)
                        .isPresent();
    }

    private static String rarest(Loader loader, Map<String, Long> counts) {
        return Collections.min(
                loader.duplicates,
                Comparator.comparing((String name) -> counts.getOrDefault(name, 0L) < LEAST_OPEN)
                        .thenComparing(name -> counts.getOrDefault(name, 0L))
                        .thenComparing(name -> name));
    }

    private static boolean isWritten(String className) {
        return !GENERATED.matcher(className).find();
    }
}
