package org.heapspy.javaheap.collections;

import static org.heapspy.javaheap.collections.Kind.LIST;
import static org.heapspy.javaheap.collections.Kind.MAP;
import static org.heapspy.javaheap.collections.Kind.QUEUE;
import static org.heapspy.javaheap.collections.Kind.SET;
import static org.heapspy.javaheap.collections.NodeStructure.UNCOUNTED;
import static org.heapspy.javaheap.collections.View.Part.ALL;
import static org.heapspy.javaheap.collections.View.Part.KEYS;
import static org.heapspy.javaheap.collections.View.Part.VALUES;
import static org.heapspy.model.ObjectList.NONE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;

/**
 * Which of the JDK's classes has which layout, from JDK 8 to 25. A class takes the first row whose fields it has, among its
 * own rows and then those of each superclass.
 */
final class CollectionTable {
    record Row(Kind kind, Function<Fields, Layout> layout) {}

    private static final String IMMUTABLE = "ImmutableCollections$";
    private static final Map<String, List<Row>> ROWS = new HashMap<>();

    static {
        addFixedSizes();
        addArrays();
        addChains();
        addMaps();
        addWrappers();
        addViewsOfMaps();
        addReorderedViews();
        addCaffeine();
    }

    private CollectionTable() {}

    static List<Row> rowsOf(String className) {
        return ROWS.getOrDefault(className, List.of());
    }

    private static void addFixedSizes() {
        add(LIST, elementsIn(), "Collections$EmptyList", IMMUTABLE + "List0");
        add(SET, elementsIn(), "Collections$EmptySet", IMMUTABLE + "Set0");
        add(MAP, elementsIn(), "Collections$EmptyMap", IMMUTABLE + "Map0");
        add(QUEUE, elementsIn(), "concurrent.SynchronousQueue");
        add(LIST, elementsIn("element"), "Collections$SingletonList");
        add(SET, elementsIn("element"), "Collections$SingletonSet");
        add(LIST, elementsIn("e0"), IMMUTABLE + "List1");
        add(SET, elementsIn("e0"), IMMUTABLE + "Set1");
        add(LIST, elementsIn("e0", "e1"), IMMUTABLE + "List12", IMMUTABLE + "List2");
        add(SET, elementsIn("e0", "e1"), IMMUTABLE + "Set12", IMMUTABLE + "Set2");
        add(MAP, in -> new SingleEntry(in.reference("k"), in.reference("v")), "Collections$SingletonMap");
        add(MAP, in -> new SingleEntry(in.reference("k0"), in.reference("v0")), IMMUTABLE + "Map1");
        add(LIST, in -> new Copies(in.reference("element"), in.primitive("n")), "Collections$CopiesList");
    }

    private static void addArrays() {
        add(LIST, array("elementData", "size"), "ArrayList");
        add(LIST, array("elementData", "elementCount"), "Vector");
        add(
                LIST,
                in -> new ArrayElements(in.reference("a", "elements", "array")),
                "Arrays$ArrayList",
                IMMUTABLE + "ListN",
                "concurrent.CopyOnWriteArrayList");
        add(
                QUEUE,
                array("queue", "size"),
                "PriorityQueue",
                "concurrent.PriorityBlockingQueue",
                "concurrent.ScheduledThreadPoolExecutor$DelayedWorkQueue");
        add(
                QUEUE,
                in -> RingBuffer.withTail(in.reference("elements"), in.primitive("head"), in.primitive("tail")),
                "ArrayDeque");
        add(
                QUEUE,
                in -> new RingBuffer(in.reference("items"), in.primitive("takeIndex"), in.primitive("count")::number),
                "concurrent.ArrayBlockingQueue");
        add(SET, in -> new ProbedTable(SET, in.reference("elements"), in.primitive("size"), NONE), IMMUTABLE + "SetN");
        add(SET, in -> new EnumBits(in.reference("universe"), in.primitive("elements")), "RegularEnumSet");
        add(SET, in -> new EnumBits(in.reference("universe"), in.reference("elements")), "JumboEnumSet");
    }

    private static void addChains() {
        add(LIST, chain(NodeClass.LINKED_LIST, "first", count("size")), "LinkedList");
        add(QUEUE, chain(NodeClass.BLOCKING_DEQUE, "first", count("count")), "concurrent.LinkedBlockingDeque");
        add(
                QUEUE,
                chain(NodeClass.BLOCKING_QUEUE, "head", in -> Counts.atomicInteger(in.jdk, in.reference("count"))),
                "concurrent.LinkedBlockingQueue");
        add(QUEUE, chain(NodeClass.CONCURRENT_QUEUE, "head", in -> UNCOUNTED), "concurrent.ConcurrentLinkedQueue");
        add(
                QUEUE,
                in -> NodeChain.aroundHead(in.jdk.nodes(NodeClass.CONCURRENT_DEQUE), in.reference("head")),
                "concurrent.ConcurrentLinkedDeque");
        add(QUEUE, CollectionTable::transferQueue, "concurrent.LinkedTransferQueue");
    }

    private static void addMaps() {
        add(MAP, chainedTable(NodeClass.HASH_MAP, "size"), "HashMap");
        add(MAP, chainedTable(NodeClass.HASHTABLE, "count"), "Hashtable");
        add(MAP, chainedTable(NodeClass.WEAK_HASH_MAP, "size"), "WeakHashMap");
        ROWS.put(NodeClass.THREAD_LOCAL_MAP.className, List.of(new Row(MAP, CollectionTable::threadLocals)));
        add(MAP, CollectionTable::linkedTable, "LinkedHashMap");
        add(MAP, CollectionTable::concurrentTable, "concurrent.ConcurrentHashMap");
        add(
                MAP,
                in -> new BinaryTree(in.jdk.nodes(NodeClass.TREE_MAP), in.reference("root"), in.primitive("size")),
                "TreeMap");
        add(
                MAP,
                in -> skipList(in, Counts.longAdder(in.jdk, in.reference("adder"))),
                "concurrent.ConcurrentSkipListMap");
        add(MAP, in -> skipList(in, UNCOUNTED), "concurrent.ConcurrentSkipListMap");
        add(MAP, in -> probedMap(in, in.jdk.constant("java.util.IdentityHashMap", "NULL_KEY")), "IdentityHashMap");
        add(MAP, in -> probedMap(in, NONE), IMMUTABLE + "MapN");
        add(MAP, CollectionTable::enumMap, "EnumMap");
    }

    private static void addWrappers() {
        for (String wrapper : List.of("Collections$Unmodifiable", "Collections$Synchronized", "Collections$Checked")) {
            add(LIST, view(ALL, "c"), wrapper + "Collection");
            add(SET, view(ALL, "c"), wrapper + "Set");
            add(MAP, view(ALL, "m"), wrapper + "Map");
        }
        add(SET, view(ALL, "c"), "Collections$UnmodifiableSequencedSet");
        add(QUEUE, view(ALL, "c"), "Collections$CheckedQueue");
        add(QUEUE, view(ALL, "q"), "Collections$AsLIFOQueue", "concurrent.DelayQueue");
        add(SET, view(ALL, "al"), "concurrent.CopyOnWriteArraySet");
        add(MAP, view(ALL, "map"), "Properties");
        add(
                LIST,
                in -> View.subList(in.reference("root", "l", "this$0"), in.primitive("offset"), in.primitive("size")),
                "SubList",
                "AbstractList$SubList",
                "ArrayList$SubList",
                IMMUTABLE + "SubList",
                "concurrent.CopyOnWriteArrayList$COWSubList");
    }

    private static void addViewsOfMaps() {
        add(SET, view(KEYS, "map"), "HashSet", "concurrent.ConcurrentHashMap$KeySetView");
        add(LIST, view(VALUES, "map"), "concurrent.ConcurrentHashMap$ValuesView");
        add(
                SET,
                view(KEYS, "m"),
                "TreeSet",
                "TreeMap$KeySet",
                "Collections$SetFromMap",
                "concurrent.ConcurrentSkipListSet",
                "concurrent.ConcurrentSkipListMap$KeySet");
        add(LIST, view(VALUES, "m"), "concurrent.ConcurrentSkipListMap$Values");
        for (String map : List.of("HashMap", "WeakHashMap", "IdentityHashMap", "EnumMap")) {
            add(SET, view(KEYS, "this$0"), map + "$KeySet");
            add(LIST, view(VALUES, "this$0"), map + "$Values");
        }
        add(SET, view(KEYS, "this$0"), "Hashtable$KeySet", "AbstractMap$1", "ReverseOrderSortedMapView$1");
        add(
                LIST,
                view(VALUES, "this$0"),
                "Hashtable$ValueCollection",
                "TreeMap$Values",
                "AbstractMap$2",
                "ReverseOrderSortedMapView$2");
        addViewOfLinkedMap(SET, KEYS, "LinkedHashMap$LinkedKeySet");
        addViewOfLinkedMap(LIST, VALUES, "LinkedHashMap$LinkedValues");
    }

    private static void addViewOfLinkedMap(Kind kind, View.Part part, String name) {
        add(kind, in -> View.of(in.reference("this$0"), part).reversedIf(in.primitive("reversed")::isTrue), name);
        add(kind, view(part, "this$0"), name);
    }

    private static void addReorderedViews() {
        add(LIST, reversed("base"), "ReverseOrderListView", "concurrent.CopyOnWriteArrayList$Reversed");
        add(LIST, reversed("list"), "LinkedList$ReverseOrderLinkedListView");
        add(QUEUE, reversed("base"), "ReverseOrderDequeView");
        add(SET, reversed("base"), "ReverseOrderSortedSetView");
        add(SET, reversed("this$0"), "LinkedHashSet$1ReverseLinkedHashSetView");
        add(MAP, reversed("base"), "ReverseOrderSortedMapView", "LinkedHashMap$ReversedLinkedHashMapView");
        add(MAP, CollectionTable::treeRange, "TreeMap$AscendingSubMap");
        add(MAP, in -> treeRange(in).reversed(), "TreeMap$DescendingSubMap");
        add(MAP, CollectionTable::skipListRange, "concurrent.ConcurrentSkipListMap$SubMap");
    }

    /** Caffeine's caches keep their entries in a JDK map. A bounded cache wraps each value in a node of its own. */
    private static void addCaffeine() {
        for (String sort : List.of("Bounded", "Unbounded")) {
            String cache = "com.github.benmanes.caffeine.cache." + sort + "LocalCache";
            ROWS.put(cache, List.of(new Row(MAP, view(ALL, "data"))));
            for (String face : List.of("LocalManualCache", "LocalAsyncCache", "LocalAsyncLoadingCache")) {
                ROWS.put(cache + "$" + sort + face, List.of(new Row(MAP, view(ALL, "cache"))));
            }
        }
    }

    private static void add(Kind kind, Function<Fields, Layout> layout, String... namesInJavaUtil) {
        for (String name : namesInJavaUtil) {
            ROWS.computeIfAbsent("java.util." + name, unseen -> new ArrayList<>())
                    .add(new Row(kind, layout));
        }
    }

    private static Function<Fields, IntToLongFunction> count(String name) {
        return in -> in.primitive(name)::number;
    }

    private static Function<Fields, Layout> elementsIn(String... names) {
        return in -> new FieldElements(
                in.jdk.constant("java.util.ImmutableCollections", "EMPTY"),
                Stream.of(names).map(in::reference).toArray(Field[]::new));
    }

    private static Function<Fields, Layout> array(String array, String count) {
        return in -> new ArrayElements(in.reference(array), in.primitive(count));
    }

    private static Function<Fields, Layout> chain(
            NodeClass nodes, String first, Function<Fields, IntToLongFunction> count) {
        return in -> new NodeChain(in.jdk.nodes(nodes), in.reference(first)::target, count.apply(in));
    }

    private static Function<Fields, Layout> chainedTable(NodeClass nodes, String count) {
        return in -> new ChainedTable(in.jdk.nodes(nodes), in.reference("table"), in.primitive(count)::number);
    }

    private static Function<Fields, Layout> view(View.Part part, String wrapped) {
        return in -> View.of(in.reference(wrapped), part);
    }

    private static Function<Fields, Layout> reversed(String wrapped) {
        return in -> View.of(in.reference(wrapped), ALL).reversed();
    }

    private static Layout transferQueue(Fields in) {
        boolean isDual = in.jdk.isLoaded(NodeClass.DUAL_TRANSFER_QUEUE.className);
        return chain(isDual ? NodeClass.DUAL_TRANSFER_QUEUE : NodeClass.TRANSFER_QUEUE, "head", any -> UNCOUNTED)
                .apply(in);
    }

    /** A {@code ThreadLocalMap} has no chains. Its entries' {@code next} field is inherited from {@code Reference}. */
    private static Layout threadLocals(Fields in) {
        Nodes nodes = in.jdk.nodes(NodeClass.THREAD_LOCAL);
        return new ChainedTable(nodes, nodes.link(), in.reference("table"), in.primitive("size")::number);
    }

    private static Layout linkedTable(Fields in) {
        return new LinkedTable(
                in.jdk.nodes(NodeClass.HASH_MAP),
                in.jdk.nodes(NodeClass.LINKED_HASH_MAP),
                in.reference("table"),
                in.reference("head"),
                in.primitive("size"));
    }

    private static Layout concurrentTable(Fields in) {
        return new ConcurrentTable(
                in.jdk.nodes(NodeClass.CONCURRENT_HASH_MAP),
                in.jdk.nodes(NodeClass.TREE_BIN),
                in.jdk.nodes(NodeClass.FORWARDING),
                in.reference("table"),
                Counts.striped(
                        in.jdk,
                        in.primitive("baseCount"),
                        in.reference("counterCells"),
                        NodeClass.COUNTER_CELL.className));
    }

    private static Layout skipList(Fields in, IntToLongFunction count) {
        return NodeChain.belowIndex(
                in.jdk.nodes(NodeClass.SKIP_LIST),
                in.jdk.nodes(NodeClass.SKIP_LIST_INDEX),
                in.reference("head"),
                count);
    }

    private static Layout probedMap(Fields in, int nullKey) {
        return new ProbedTable(MAP, in.reference("table"), in.primitive("size"), nullKey);
    }

    private static Layout enumMap(Fields in) {
        return new EnumValues(
                in.reference("keyUniverse"),
                in.reference("vals"),
                in.primitive("size"),
                in.jdk.constant("java.util.EnumMap", "NULL"));
    }

    private static View treeRange(Fields in) {
        Field fromStart = in.primitive("fromStart");
        Field toEnd = in.primitive("toEnd");
        return View.of(in.reference("m"), ALL).knownIf(map -> fromStart.isTrue(map) && toEnd.isTrue(map));
    }

    private static View skipListRange(Fields in) {
        Field low = in.reference("lo");
        Field high = in.reference("hi");
        return View.of(in.reference("m"), ALL)
                .reversedIf(in.primitive("isDescending")::isTrue)
                .knownIf(map -> low.target(map) == NONE && high.target(map) == NONE);
    }
}
