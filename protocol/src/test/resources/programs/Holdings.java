import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;

/** Holds about a megabyte in each of many ways, prints a line, and waits until its input ends. */
public class Holdings {
    static class Item {
        final byte[] body = new byte[1000];
    }

    static class Listener extends Item {}

    static class Link extends Item {
        Link next;
    }

    static class Job extends Item implements Runnable {
        public void run() {}
    }

    static class Document {
        final byte[] image = new byte[10_000];
    }

    static class Connection {
        final List<Item> statements = new ArrayList<>();
    }

    static class Cache {
        final Map<Integer, Item> entries = new LinkedHashMap<>();
    }

    static class Bus {
        final Map<Integer, Listener> byId = new HashMap<>();
        final List<Listener> listeners = new LinkedList<>();
    }

    static class Mailer {
        final ExecutorService senders = Executors.unconfigurableExecutorService(Executors.newFixedThreadPool(1));
    }

    static class Context {
        final ThreadLocal<byte[]> scratch = new ThreadLocal<>();
    }

    static class Worker extends Thread {
        final byte[] buffer = new byte[50_000];

        @Override
        public void run() {
            park();
        }
    }

    static class Key {
        final byte[] body = new byte[1000];
    }

    static final Cache USERS = new Cache();
    static final Cache PRICES = new Cache();
    static final List<Document> DOCUMENTS = new ArrayList<>();
    static final List<Connection> POOL = new ArrayList<>();
    static final Map<String, Object> BEANS = new HashMap<>();
    static final Map<Key, Key> WEAK = new WeakHashMap<>();
    static final StringBuilder LOG = new StringBuilder();
    static final List<ByteBuffer> SLICES = new ArrayList<>();
    static final InheritableThreadLocal<byte[]> INHERITED = new InheritableThreadLocal<>();
    static final CountDownLatch READY = new CountDownLatch(5);
    static Link chain;
    static Item latest;
    static WeakReference<Object> watched;
    static volatile Object last;

    public static void main(String[] args) throws Exception {
        fill();
        for (int i = 0; i < 20; i++) new Worker().start();
        READY.await();
        List<Item> batch = items(1000);
        System.out.println("filled");
        await(batch);
        last = batch;
        System.exit(0);
    }

    static void await(List<Item> borrowed) throws Exception {
        Map<Integer, Item> alsoBorrowed = USERS.entries;
        System.in.read();
        last = borrowed;
        last = alsoBorrowed;
    }

    static void fill() {
        Bus bus = new Bus();
        Mailer mailer = new Mailer();
        Context context = new Context();
        for (int i = 0; i < 30; i++) BEANS.put("bean" + i, new Object());
        BEANS.put("bus", bus);
        BEANS.put("mailer", mailer);
        BEANS.put("context", context);
        mailer.senders.execute(Holdings::park);
        for (int i = 0; i < 1000; i++) {
            USERS.entries.put(i, new Item());
            PRICES.entries.put(i, new Item());
            bus.byId.put(i, new Listener());
            bus.listeners.add(bus.byId.get(i));
            mailer.senders.execute(new Job());
            Link link = new Link();
            link.next = chain;
            chain = link;
            Key key = new Key();
            WEAK.put(key, key);
            LOG.append(new char[1000]);
        }
        latest = PRICES.entries.get(500);
        watched = new WeakReference<>(PRICES.entries);
        for (int i = 0; i < 100; i++) DOCUMENTS.add(new Document());
        for (int i = 0; i < 5; i++) {
            POOL.add(new Connection());
            POOL.get(i).statements.addAll(items(200));
            new Thread(() -> {
                        context.scratch.set(new byte[200_000]);
                        INHERITED.set(new byte[200_000]);
                        new ThreadLocal<byte[]>().set(new byte[200_000]);
                        READY.countDown();
                        park();
                    })
                    .start();
        }
        ByteBuffer block = ByteBuffer.allocateDirect(4 << 20);
        for (int i = 0; i < 100; i++) SLICES.add(block.slice());
    }

    static List<Item> items(int count) {
        List<Item> items = new ArrayList<>();
        while (items.size() < count) items.add(new Item());
        return items;
    }

    static void park() {
        while (true) LockSupport.park();
    }
}
