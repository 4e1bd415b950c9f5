import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.*;
import java.util.concurrent.*;

/** Builds every kind of collection, some of them corrupt, each beside what it holds. Then it dumps its own heap. */
public class CollectionSamples {
    static final List<Sample> SAMPLES = new ArrayList<>();
    static final boolean HAS_FACTORIES = has(List.class, "of");
    static final boolean HAS_REVERSED = has(List.class, "reversed");
    static final List<Object> WORDS = Arrays.asList("d", "a", "g", "c", "f", "b", "e");
    static final int UNKNOWN = -1;

    static final class Sample {
        String name;
        String kind;
        Object collection;
        boolean ordered;
        long size;
        Object[] keys;
        Object[] values;
    }

    /** Enough of these in a map make a tree bin. */
    static final class Colliding {
        @Override
        public int hashCode() {
            return 1;
        }
    }

    static final class Due implements Delayed {
        @Override
        public long getDelay(TimeUnit unit) {
            return 1;
        }

        @Override
        public int compareTo(Delayed other) {
            return 0;
        }
    }

    static final class ShadowingMap extends HashMap<Object, Object> {
        final Object table = "not the table";
        final int size = 1;
    }

    static final class ShadowingProperties extends Properties {
        final Object map = new HashMap<>();
    }

    static final class ForeignList extends AbstractList<Object> {
        @Override
        public Object get(int index) {
            return "computed";
        }

        @Override
        public int size() {
            return 1;
        }
    }

    interface Blocking {
        void run() throws Exception;
    }

    public static void main(String[] args) throws Exception {
        lists();
        queues();
        maps();
        sets();
        fixedSizes();
        wrappers();
        weakEntries();
        concurrentMaps();
        unknowable();
        corruptArrays();
        corruptNodes();
        if (HAS_FACTORIES) {
            factories();
        }
        if (HAS_REVERSED) {
            reversedViews();
        }
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(args[0], false);
    }

    static void lists() {
        List<List<Object>> lists = Arrays.asList(
                new ArrayList<>(), new LinkedList<>(), new Vector<>(), new Stack<>(), new CopyOnWriteArrayList<>());
        for (List<Object> list : lists) {
            list.addAll(WORDS);
            list.add(2, null);
            list.add(null);
            inOrder(list);
            inOrder(list.subList(1, 7));
            inOrder(list.subList(1, 7).subList(2, 5));
            inOrder(list.subList(3, 3));
        }
        inOrder(WORDS);
        inOrder(WORDS.subList(2, 6).subList(1, 3));
        inOrder(new ArrayList<>());
        inOrder(new LinkedList<>());
        inOrder(fill(new ArrayList<>(100))).name = "roomy list";
    }

    static void queues() {
        List<Queue<Object>> queues = Arrays.asList(
                new ArrayDeque<>(8),
                new ArrayBlockingQueue<>(8),
                new PriorityQueue<>(),
                new PriorityBlockingQueue<>(),
                new LinkedBlockingQueue<>(),
                new LinkedBlockingDeque<>(),
                new ConcurrentLinkedQueue<>(),
                new ConcurrentLinkedDeque<>(),
                new LinkedTransferQueue<>());
        for (Queue<Object> queue : queues) {
            fill(queue);
            for (int turn = 0; turn < 13; turn++) {
                queue.add(queue.remove());
            }
            queue.remove("g");
            inOrder(queue);
        }
        for (int added = 0; added < 4; added++) {
            Deque<Object> deque = new ConcurrentLinkedDeque<>();
            WORDS.subList(0, added).forEach(deque::addFirst);
            inOrder(deque);
        }
        inOrder(new ArrayDeque<>());
        inOrder(new LinkedBlockingQueue<>());
        inOrder(new DelayQueue<>(Arrays.asList(new Due(), new Due())));
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, task -> null);
        timer.schedule(() -> {}, 1, TimeUnit.DAYS);
        inOrder(timer.getQueue());

        TransferQueue<Object> awaited = new LinkedTransferQueue<>();
        block(awaited::take, Thread.State.WAITING);
        inOrder(awaited);
        for (boolean fair : new boolean[] {false, true}) {
            BlockingQueue<Object> handOver = new SynchronousQueue<>(fair);
            block(() -> handOver.put("offered"), Thread.State.WAITING);
            inOrder(handOver);
        }
    }

    static void maps() {
        List<Map<Object, Object>> hashed = Arrays.asList(
                new HashMap<>(),
                new ShadowingMap(),
                new WeakHashMap<>(),
                new IdentityHashMap<>(),
                new LinkedHashMap<>(4, 1, true),
                new Hashtable<>(),
                new Properties(),
                new ShadowingProperties(),
                new ConcurrentHashMap<>());
        for (Map<Object, Object> map : hashed) {
            fill(map).get("g");
            for (int count = 0; count < 70; count++) {
                map.put(new Colliding(), count);
            }
            if (!(map instanceof Hashtable || map instanceof ConcurrentMap)) {
                map.put(null, "of null");
                map.put("to null", null);
            }
            withViews(map, map instanceof LinkedHashMap);
        }
        for (NavigableMap<Object, Object> map :
                Arrays.<NavigableMap<Object, Object>>asList(new TreeMap<>(), new ConcurrentSkipListMap<>())) {
            fill(map).remove("c");
            withViews(map, true);
            withViews(map.descendingMap(), true);
            inOrder(map.descendingMap().descendingMap());
        }
        Map<TimeUnit, Object> units = new EnumMap<>(TimeUnit.class);
        units.put(TimeUnit.DAYS, "days");
        units.put(TimeUnit.SECONDS, null);
        withViews(units, true);
        inOrder(new HashMap<>());
        inOrder(new TreeMap<>());
        inOrder(new ConcurrentHashMap<>());
        inOrder(new ConcurrentSkipListMap<>());
    }

    static void sets() {
        anyOrder(fill(new HashSet<>(64))).name = "roomy set";
        anyOrder(fill(ConcurrentHashMap.newKeySet()));
        anyOrder(fill(Collections.newSetFromMap(new IdentityHashMap<>())));
        inOrder(fill(new LinkedHashSet<>()));
        inOrder(fill(new CopyOnWriteArraySet<>()));
        for (NavigableSet<Object> set :
                Arrays.<NavigableSet<Object>>asList(new TreeSet<>(), new ConcurrentSkipListSet<>())) {
            inOrder(fill(set));
            inOrder(set.descendingSet());
        }
        inOrder(EnumSet.of(TimeUnit.NANOSECONDS, TimeUnit.DAYS));
        inOrder(EnumSet.complementOf(EnumSet.of(Character.UnicodeScript.GREEK, Character.UnicodeScript.UNKNOWN)));
    }

    static void fixedSizes() {
        inOrder(Collections.emptyList());
        inOrder(Collections.emptySet());
        inOrder(Collections.emptyMap());
        inOrder(Collections.emptyNavigableSet());
        inOrder(Collections.emptyNavigableMap());
        inOrder(Collections.singletonList(null));
        inOrder(Collections.singleton("one"));
        inOrder(Collections.singletonMap("key", "value"));
        inOrder(Collections.nCopies(3, "copy"));
    }

    static void wrappers() throws Exception {
        Map<Class<?>, Object> wrapped = new HashMap<>();
        wrapped.put(Collection.class, WORDS);
        wrapped.put(List.class, WORDS);
        wrapped.put(Queue.class, fill(new ArrayDeque<>()));
        wrapped.put(Deque.class, fill(new ArrayDeque<>()));
        Object set = fill(new TreeSet<>());
        Object map = fill(new TreeMap<>());
        for (Method factory : Collections.class.getMethods()) {
            if (factory.getName().matches("(unmodifiable|synchronized|checked|asLifo).*")) {
                Object[] arguments = new Object[factory.getParameterCount()];
                Arrays.fill(arguments, Object.class);
                Class<?> type = factory.getParameterTypes()[0];
                arguments[0] = wrapped.getOrDefault(type, type.isInstance(set) ? set : map);
                inOrder(factory.invoke(null, arguments));
            }
        }
        inOrder(Collections.synchronizedSet(fill(new LinkedHashSet<>(64)))).name = "wrapped roomy set";
        List<Object> deep = WORDS;
        for (int depth = 0; depth < 50_000; depth++) {
            deep = Collections.synchronizedList(deep);
        }
        expect("deeply wrapped", deep, WORDS);
    }

    static void factories() throws Exception {
        for (int size : new int[] {0, 1, 2, 7}) {
            Object[] words = WORDS.subList(0, size).toArray();
            List<?> list = (List<?>) List.class.getMethod("of", Object[].class).invoke(null, (Object) words);
            inOrder(list);
            inOrder(list.subList(size / 2, size));
            anyOrder(Set.class.getMethod("of", Object[].class).invoke(null, (Object) words));
            Object[] entries =
                    fill(new TreeMap<>()).entrySet().stream().limit(size).toArray(Map.Entry[]::new);
            withViews((Map<?, ?>) Map.class.getMethod("ofEntries", Map.Entry[].class).invoke(null, (Object) entries), false);
        }
    }

    static void reversedViews() throws Exception {
        for (List<?> list : Arrays.asList(WORDS, new LinkedList<>(WORDS), new CopyOnWriteArrayList<>(WORDS))) {
            List<?> back = reversed(List.class, list);
            inOrder(back);
            inOrder(back.subList(1, 4));
            inOrder(CollectionSamples.<List<?>>reversed(List.class, list.subList(1, 7)).subList(1, 3));
        }
        List<Object> subList = new LinkedList<>(WORDS).subList(1, 3);
        set(subList, "root", reversed(List.class, new LinkedList<>(WORDS)));
        expect("sub-list of a reversed list", subList, Arrays.asList("b", "f"));
        inOrder(reversed(Deque.class, fill(new ArrayDeque<>())));
        inOrder(reversed(LinkedHashSet.class, fill(new LinkedHashSet<>())));
        withViews(reversed(LinkedHashMap.class, fill(new LinkedHashMap<>())), true);
        inOrder(create("java.util.ReverseOrderSortedSetView", SortedSet.class, fill(new TreeSet<>())));
        withViews((Map<?, ?>) create("java.util.ReverseOrderSortedMapView", SortedMap.class, fill(new TreeMap<>())), true);
    }

    static void weakEntries() throws Exception {
        Map<Object, Object> weak = new WeakHashMap<>();
        weak.put("gone", "left");
        ((Reference<?>) onlyNodeOf(weak)).clear();
        expect("stale weak entry", weak, Arrays.asList(null, "left"));

        ThreadLocal<Object> kept = new ThreadLocal<>();
        ThreadLocal<Object> dropped = new ThreadLocal<>();
        Constructor<?> first = Class.forName("java.lang.ThreadLocal$ThreadLocalMap").getDeclaredConstructor(ThreadLocal.class, Object.class);
        first.setAccessible(true);
        Object locals = first.newInstance(dropped, "stale");
        Reference<?> entry = (Reference<?>) onlyNodeOf(locals);
        Method set = locals.getClass().getDeclaredMethod("set", ThreadLocal.class, Object.class);
        set.setAccessible(true);
        set.invoke(locals, kept, "fresh");
        entry.clear();
        expect("thread locals", locals, Arrays.asList(null, "stale", kept, "fresh")).ordered = false;
    }

    static void concurrentMaps() throws Exception {
        Map<Object, Object> resizing = new ConcurrentHashMap<>();
        List<Object> entries = new ArrayList<>();
        for (Integer key : new Integer[] {0, 1, 2, 16, 17, 7, 23, 8, 25, 14, 15, 31}) {
            entries.addAll(Arrays.asList(key, "of " + key));
        }
        // The twelfth entry starts a resize, which moves the buckets from the last down to this reserved one.
        block(() -> resizing.computeIfAbsent(5, key -> new CompletableFuture<>().join()), Thread.State.WAITING);
        block(
                () -> {
                    for (int at = 0; at < entries.size(); at += 2) {
                        resizing.put(entries.get(at), entries.get(at + 1));
                    }
                },
                Thread.State.BLOCKED);
        expect("resizing", resizing, entries).ordered = false;

        Map<Object, Object> contended = fill(new ConcurrentHashMap<>());
        moveCountToCell(contended, "baseCount", "counterCells");
        anyOrder(contended);
        if (HAS_FACTORIES && !System.getProperty("java.specification.version").equals("9")) {
            Map<Object, Object> skipList = fill(new ConcurrentSkipListMap<>());
            moveCountToCell(get(skipList, "adder"), "base", "cells");
            inOrder(skipList);
        }

        Map<Object, Object> circular = new ConcurrentHashMap<>();
        circular.put(0, "kept");
        Object[] table = (Object[]) get(circular, "table");
        table[1] = create("java.util.concurrent.ConcurrentHashMap$ForwardingNode", table.getClass(), table);
        expect("forwarded to its own table", circular, Arrays.asList(0, "kept"));
    }

    static void unknowable() throws Exception {
        List<Object> none = Collections.emptyList();
        expect("wrapped foreign list", Collections.unmodifiableList(new ForeignList()), none).size = UNKNOWN;
        expect("range of a tree", fill(new TreeSet<>()).headSet("c"), none).size = UNKNOWN;
        expect("range of a skip list", fill(new ConcurrentSkipListMap<>()).tailMap("c"), none).size = UNKNOWN;

        List<Object> itself = Collections.synchronizedList(WORDS);
        set(itself, "c", itself);
        expect("wraps itself", itself, none).size = UNKNOWN;
        List<Object> inner = Collections.synchronizedList(WORDS);
        List<Object> outer = Collections.synchronizedList(Collections.synchronizedList(inner));
        set(inner, "c", outer);
        expect("wraps a cycle", Collections.unmodifiableList(outer), none).size = UNKNOWN;
        Set<Object> hollow = new HashSet<>();
        set(hollow, "map", null);
        expect("set with no map", hollow, none).size = UNKNOWN;
        Set<Object> mistyped = new HashSet<>();
        setUnchecked(mistyped, "map", WORDS);
        expect("set over a list", mistyped, none).size = UNKNOWN;
    }

    static void corruptArrays() throws Exception {
        for (int lie : new int[] {-5, Integer.MAX_VALUE}) {
            expect("list of size " + lie, set(fill(new ArrayList<>(20)), "size", lie), WORDS);
            expect("linked list of size " + lie, set(fill(new LinkedList<>()), "size", lie), WORDS);
            expect("deque with head " + lie, set(fill(new ArrayDeque<>()), "head", lie), WORDS);
            expect("sub-list of size " + lie, set(fill(new ArrayList<>()).subList(5, 6), "size", lie), WORDS.subList(5, lie < 0 ? 5 : 7));
            expect("sub-list at " + lie, set(new ArrayList<>().subList(0, 0), "offset", lie), Arrays.asList());
        }
        Deque<Object> full = new ArrayDeque<>();
        expect("deque about to grow", set(full, "elements", WORDS.toArray()), WORDS);
        expect("list with no array", set(fill(new ArrayList<>()), "elementData", null), Arrays.asList());
        expect("list over bytes", setUnchecked(fill(new ArrayList<>()), "elementData", new byte[9]), Arrays.asList());
    }

    static void corruptNodes() throws Exception {
        Map<Object, Object> cyclic = new HashMap<>();
        cyclic.put("key", "value");
        Object node = onlyNodeOf(cyclic);
        set(node, "next", node);
        Arrays.fill((Object[]) get(cyclic, "table"), node);
        expect("one cycle in every bucket", cyclic, Arrays.asList("key", "value"));

        Map<Object, Object> strayed = new HashMap<>();
        strayed.put("key", "value");
        setUnchecked(onlyNodeOf(strayed), "next", "no node");
        expect("bucket that leads to a string", strayed, Arrays.asList("key", "value"));

        List<Object> ring = fill(new LinkedList<>());
        set(get(ring, "last"), "next", get(get(ring, "first"), "next"));
        expect("ring", ring, WORDS);

        Map<Object, Object> linked = fill(new LinkedHashMap<>());
        anyOrder(linked).name = "linked map with a short cycle";
        set(get(linked, "head"), "after", get(linked, "head"));

        TreeMap<Object, Object> tree = fill(new TreeMap<>());
        inOrder(tree).name = "tree with cycles";
        for (Object entry : tree.entrySet().toArray()) {
            for (String side : Arrays.asList("left", "right")) {
                set(entry, side, get(entry, side) == null ? get(tree, "root") : get(entry, side));
            }
        }

        TreeMap<Object, Object> slanted = new TreeMap<>();
        for (int key = 0; key < 50_000; key++) {
            slanted.put(key, null);
        }
        inOrder(slanted).name = "tree as deep as it is large";
        Object below = null;
        for (Object entry : slanted.entrySet().toArray()) {
            below = set(set(entry, "left", below), "right", null);
        }
        set(slanted, "root", below);
    }

    static <T extends Collection<Object>> T fill(T collection) {
        collection.addAll(WORDS);
        return collection;
    }

    static <T extends Map<Object, Object>> T fill(T map) {
        WORDS.forEach(word -> map.put(word, "of " + word));
        return map;
    }

    static void withViews(Map<?, ?> map, boolean ordered) {
        for (Object each : Arrays.asList(map, map.keySet(), map.values())) {
            inOrder(each).ordered = ordered;
        }
    }

    static Sample anyOrder(Object collection) {
        Sample sample = inOrder(collection);
        sample.ordered = false;
        return sample;
    }

    /** What the collection itself says that it holds. */
    static Sample inOrder(Object collection) {
        List<Object> contents = new ArrayList<>();
        if (collection instanceof Map) {
            ((Map<?, ?>) collection).forEach((key, value) -> contents.addAll(Arrays.asList(key, value)));
        } else {
            ((Collection<?>) collection).iterator().forEachRemaining(contents::add);
        }
        return expect(collection.getClass().getName() + " #" + SAMPLES.size(), collection, contents);
    }

    /** The contents of a map are keys and values by turns. */
    static Sample expect(String name, Object collection, List<?> contents) {
        Sample sample = new Sample();
        sample.name = name;
        sample.kind = kindOf(collection);
        sample.collection = collection;
        sample.ordered = true;
        int step = collection instanceof Collection ? 1 : 2;
        sample.size = contents.size() / step;
        sample.keys = new Object[contents.size() / step];
        sample.values = new Object[sample.keys.length];
        for (int at = 0; at < sample.keys.length; at++) {
            sample.keys[at] = step == 1 ? null : contents.get(2 * at);
            sample.values[at] = contents.get(step * at + step - 1);
        }
        SAMPLES.add(sample);
        return sample;
    }

    static String kindOf(Object collection) {
        if (!(collection instanceof Collection)) {
            return "MAP";
        } else if (collection instanceof Set) {
            return "SET";
        }
        return collection instanceof Queue && !(collection instanceof List) ? "QUEUE" : "LIST";
    }

    static void block(Blocking work, Thread.State state) {
        Thread thread = new Thread(new FutureTask<>(() -> {
            work.run();
            return null;
        }));
        thread.setDaemon(true);
        thread.start();
        while (thread.getState() != state) {
            if (!thread.isAlive()) {
                throw new IllegalStateException("The thread ended before it was " + state);
            }
            Thread.yield();
        }
    }

    static void moveCountToCell(Object counter, String base, String cells) throws Exception {
        Class<?> cell = field(counter, cells).getType().getComponentType();
        Object[] array = (Object[]) Array.newInstance(cell, 2);
        array[1] = create(cell.getName(), long.class, 3L);
        set(set(counter, cells, array), base, (Long) get(counter, base) - 3);
    }

    static Object onlyNodeOf(Object map) throws Exception {
        return Arrays.stream((Object[]) get(map, "table"))
                .filter(Objects::nonNull)
                .findFirst()
                .get();
    }

    static boolean has(Class<?> type, String method) {
        return Arrays.stream(type.getMethods()).anyMatch(each -> each.getName().equals(method));
    }

    @SuppressWarnings("unchecked")
    static <T> T reversed(Class<?> type, Object collection) throws Exception {
        return (T) type.getMethod("reversed").invoke(collection);
    }

    static Object create(String className, Class<?> parameter, Object argument) throws Exception {
        Constructor<?> constructor = Class.forName(className).getDeclaredConstructor(parameter);
        constructor.setAccessible(true);
        return constructor.newInstance(argument);
    }

    static Object get(Object object, String name) throws Exception {
        return field(object, name).get(object);
    }

    static Object set(Object object, String name, Object value) throws Exception {
        field(object, name).set(object, value);
        return object;
    }

    /** Reflection refuses a value of the wrong class. */
    static Object setUnchecked(Object object, String name, Object value) throws Exception {
        Class<?> type = Class.forName("sun.misc.Unsafe");
        Field instance = type.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Object unsafe = instance.get(null);
        Object offset = type.getMethod("objectFieldOffset", Field.class).invoke(unsafe, field(object, name));
        type.getMethod("putObject", Object.class, long.class, Object.class).invoke(unsafe, object, offset, value);
        return object;
    }

    static Field field(Object object, String name) {
        for (Class<?> type = object.getClass(); ; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
    }
}
