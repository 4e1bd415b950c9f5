package org.heapspy.server;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.heapspy.endpoint.ConnectedClient;
import org.heapspy.endpoint.Endpoint;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.StreamLayout;
import org.heapspy.wire.Extension;
import org.heapspy.wire.OriginalColours;
import org.jspecify.annotations.Nullable;

/**
 * A GCspy server inside a VM. Describe the events and spaces, start it, and then at each safepoint:
 *
 * <pre>{@code
 * if (server.isConnected(event)) {
 *     // fill the streams
 *     driver.send(event);
 * }
 * server.serverSafepoint(event);
 * }</pre>
 *
 * Use the server, its drivers and their streams from one thread at a time. Only {@link #close} is thread-safe.
 */
public final class ServerInterpreter implements AutoCloseable {
    private final SortedMap<Integer, String> events = new TreeMap<>();
    private final List<Driver> drivers = new ArrayList<>();
    private final EventTimer timer = new EventTimer();
    private volatile String generalInfo = "";
    private String name = "";
    private int port = 3000;
    private boolean verbose;
    private InetAddress bindAddress = InetAddress.getLoopbackAddress();
    private Duration stallLimit = Duration.ofSeconds(10);
    private long[] counts = new long[0];
    private volatile @Nullable Endpoint endpoint;
    private @Nullable ConnectedClient client;
    private boolean clientFixed;
    private final HeapListing listing = new HeapListing();
    private @Nullable HeapWalk walk;
    private boolean sendsFaults;

    /** Names the server and picks its port, where 0 means any free one. A verbose server logs its clients to standard error. */
    public void init(String name, int port, boolean verbose) {
        requireNotStarted("call init");
        this.name = name;
        this.port = port;
        this.verbose = verbose;
    }

    /**
     * Listens on this address instead of loopback. The protocol has no authentication, and a client can pause the VM.
     */
    public void setBindAddress(InetAddress address) {
        requireNotStarted("call setBindAddress");
        bindAddress = address;
    }

    /** Drops a client that reads nothing for this long while the VM waits to send. The default is 10 seconds. */
    public void setStallLimit(Duration limit) {
        requireNotStarted("call setStallLimit");
        stallLimit = limit;
    }

    /** Times events with this clock, in nanoseconds, instead of {@link System#nanoTime}. */
    public void setClock(LongSupplier nanos) {
        requireNotStarted("call setClock");
        timer.setClock(nanos);
    }

    /** Lets heapspy see and verify the heap's objects. It also {@linkplain #enableFaults enables faults}. */
    public void setHeapWalk(HeapWalk heapWalk) {
        requireNotStarted("call setHeapWalk");
        walk = heapWalk;
        sendsFaults = true;
    }

    /** Lets {@link #fault} reach heapspy. Other clients then see one more line in the text about the VM. */
    public void enableFaults() {
        requireNotStarted("call enableFaults");
        sendsFaults = true;
    }

    /** Names an event. When the server starts, the numbers must run from 0 without gaps. */
    public void addEvent(int num, String name) {
        requireNotStarted("add every event");
        events.put(Ids.checked(num, "events"), name);
    }

    /** Sets the text that clients show about the whole VM. A client reads it when it connects. */
    public void setGeneralInfo(String info) {
        generalInfo = info;
    }

    /** Adds a driver's space, and returns its id. */
    public int addSpace(Driver driver) {
        requireNotStarted("add every space");
        driver.attach(this, Ids.checked(drivers.size(), "spaces"));
        drivers.add(driver);
        return drivers.size() - 1;
    }

    /** Starts listening, on a daemon thread. If {@code wait} is set, it then calls {@link #awaitClient}. */
    public void startServer(boolean wait) throws IOException {
        if (endpoint != null) {
            throw new IllegalStateException(
                    "the server has already started. To start again, make a new ServerInterpreter");
        }
        if (events.isEmpty() || events.lastKey() != events.size() - 1 || drivers.isEmpty()) {
            throw new IllegalStateException(
                    "a server needs a space, and events numbered from 0 without gaps. Call addSpace and addEvent before startServer");
        }
        // The original client needs a main space.
        if (drivers.stream().noneMatch(Driver::isMain)) {
            drivers.get(0).makeMain();
        }
        counts = new long[events.size()];
        timer.restart();
        var bound = new Endpoint(new InetSocketAddress(bindAddress, port), stallLimit, new Host());
        endpoint = bound;
        bound.open();
        log("listening on " + bound.address());
        drivers.stream()
                .map(Driver::layout)
                .filter(space -> !OriginalColours.suit(space))
                .forEach(space -> log("the original visualiser will refuse " + space.name()
                        + ", whose first stream has none of its sixteen colours"));
        if (wait) {
            awaitClient();
        }
    }

    /** Waits for a client and, if it pauses at the start, until it resumes. Closing or an interrupt ends the wait. */
    public void awaitClient() {
        ConnectedClient peer = started().awaitPeer();
        if (peer != null) {
            peer.gate().pauseIfAsked();
        }
        timer.restart();
    }

    /** Where the started server listens. */
    public InetSocketAddress getServerAddress() {
        return started().address();
    }

    /** Whether a client wants this occurrence of the event, so that it is worth gathering data. */
    public boolean isConnected(int event) {
        Endpoint listening = endpoint;
        if (listening == null) {
            return false;
        }
        if (event < 0 || event >= counts.length) {
            throw new IndexOutOfBoundsException(
                    "there is no event " + event + ". Use a number that was given to addEvent");
        }
        // Keep the same client until the safepoint: one that connects after a "no" would get an event without data.
        if (!clientFixed) {
            clientFixed = true;
            ConnectedClient peer = listening.peer();
            if (peer != client) {
                drivers.forEach(Driver::forgetSent);
                client = peer;
            }
        }
        return client != null && client.gate().transmits(event, counts[event]);
    }

    /** From now until {@link #stopCompensationTimer}, time counts as spent on gathering data. */
    public void startCompensationTimer() {
        timer.startCompensation();
    }

    public void stopCompensationTimer() {
        timer.stopCompensation();
    }

    /** Counts the event. If a client wants it, transmits what was sent since the last one, then waits out any delay or pause. */
    public void serverSafepoint(int event) {
        if (endpoint == null) {
            return;
        }
        pass(event, isConnected(event));
    }

    /**
     * Reports that one of the collector's own assertions has failed, at an address or 0 for none. This is a safepoint
     * of the event: heapspy receives it regardless of its filters, and its window pauses the VM there.
     */
    public void fault(int event, String message, long address) {
        if (endpoint == null) {
            return;
        }
        boolean wanted = isConnected(event);
        if (client != null && client.sendFault(message, address)) {
            client.gate().requestPause();
            wanted = true;
        }
        pass(event, wanted);
    }

    /** The size in bytes of the smallest object header in the JVM that runs this code. */
    public int computeHeaderSize() {
        return ObjectHeader.bytes();
    }

    /** Stops listening, ends any pause, and tells the client that the run is over. */
    @Override
    public void close() {
        Endpoint listening = endpoint;
        if (listening != null) {
            listening.close();
        }
    }

    void requireNotStarted(String what) {
        if (endpoint != null) {
            throw new IllegalStateException("the server has already started, so " + what + " before startServer");
        }
    }

    private void pass(int event, boolean wanted) {
        clientFixed = false;
        counts[event]++;
        if (wanted && client != null) {
            RuntimeHeap objects = client.wantsObjects() ? listObjects(event, client) : null;
            client.send(new Frame(
                            timer.safepoint(event),
                            counts,
                            drivers.stream().map(Driver::sent).toList())
                    .withObjects(objects));
            client.gate().pass(event);
            timer.restart();
        }
    }

    private @Nullable RuntimeHeap listObjects(int event, ConnectedClient recipient) {
        if (walk == null) {
            return null;
        }
        timer.startCompensation();
        RuntimeHeap objects = listing.take(
                walk,
                event,
                drivers.stream().filter(Driver::isYoung).map(drivers::indexOf).toList());
        timer.stopCompensation();
        if (objects == null && listing.listedAnything()) {
            recipient.sendObjectsPastLimit();
        }
        return objects;
    }

    private Endpoint started() {
        Endpoint listening = endpoint;
        if (listening == null) {
            throw new IllegalStateException("the server has not started. Call startServer first");
        }
        return listening;
    }

    private void log(String line) {
        if (verbose) {
            System.err.println("GCspy server: " + line);
        }
    }

    private final class Host implements Endpoint.Host {
        @Override
        public Run describe() {
            var run = new Run(
                    "gcspy",
                    name,
                    generalInfo,
                    List.copyOf(events.values()),
                    drivers.stream().map(Driver::layout).toList(),
                    Map.of(),
                    RunTraits.of(RunTraits.Origin.GCSPY).with(RunTraits.Feature.LISTS_OBJECTS, walk != null));
            boolean allHaveSums = run.spaces().stream()
                    .flatMap(space -> space.streams().stream())
                    .allMatch(StreamLayout::hasSum);
            return sendsFaults || !allHaveSums ? Extension.offeredIn(run) : run;
        }

        @Override
        public void joined(ConnectedClient peer) {
            log(peer + " connected");
        }

        @Override
        public void left(ConnectedClient peer) {
            log(peer + " left");
        }
    }
}
