package daemon;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.function.LongConsumer;

/** Serves 500 requests a second. Its memory rises and falls in the way that the argument names. */
public class Tides {
    record Session(UUID id, long born, byte[] state) {
        Session(long born) {
            this(UUID.randomUUID(), born, new byte[1000]);
        }
    }

    static final Queue<Session> JOBS = new ArrayDeque<>();
    static final Map<UUID, Session> SESSIONS = new LinkedHashMap<>();
    static final Map<Object, Session> ATTACHMENTS = new WeakHashMap<>();
    static final List<Runnable> LISTENERS = new ArrayList<>();

    public static void main(String[] args) throws InterruptedException {
        LongConsumer request = switch (args[0]) {
            case "queue" -> Tides::fillOrDrain;
            case "expiring" -> tick -> logIn(tick, false);
            case "forgetful" -> tick -> logIn(tick, tick % 5 == 0);
            case "weak" -> tick -> ATTACHMENTS.put(new Object(), new Session(tick));
            case "listeners" -> tick -> LISTENERS.add(new Session(tick)::hashCode);
            default -> throw new IllegalArgumentException(args[0]);
        };
        System.out.println("ready 0");
        for (long tick = 0; ; tick++) {
            request.accept(tick);
            Thread.sleep(2);
        }
    }

    /** The consumer is behind for 30 s, and then catches up. */
    private static void fillOrDrain(long tick) {
        JOBS.add(new Session(tick));
        for (long taken = tick % 20_000 < 15_000 ? tick % 2 : 3; taken > 0; taken--) {
            JOBS.poll();
        }
    }

    /** A session expires after 4 s, unless it is forgotten. */
    private static void logIn(long tick, boolean forgotten) {
        var session = new Session(tick);
        SESSIONS.put(session.id(), session);
        if (!forgotten) {
            JOBS.add(session);
        }
        while (!JOBS.isEmpty() && tick - JOBS.peek().born() > 2000) {
            SESSIONS.remove(JOBS.remove().id());
        }
    }
}
