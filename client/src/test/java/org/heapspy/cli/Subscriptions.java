package org.heapspy.cli;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A program whose views stay in two lists of listeners. It adds 2,000 at its start, and for each line of its input. */
final class Subscriptions {
    static final Topic PRICES = new Topic();
    static final Settings SETTINGS = new Settings();
    static final Cache<String, String> BOUNDED =
            Caffeine.newBuilder().maximumSize(100).build();
    static final Cache<String, String> UNBOUNDED = Caffeine.newBuilder().build();

    interface Screen {}

    abstract static class View implements Screen {
        final byte[] rows = new byte[1000];

        void refresh() {
            rows[0]++;
        }
    }

    static final class OrderScreen extends View {}

    abstract static class Source {
        final List<Runnable> listeners = new ArrayList<>();
    }

    static final class Topic extends Source {}

    static final class Settings {
        final Map<Integer, Runnable> observers = new HashMap<>();
        final List<String> history = new ArrayList<>();
    }

    private Subscriptions() {}

    public static void main(String[] args) throws IOException {
        BOUNDED.put("bounded key", "bounded value");
        UNBOUNDED.put("unbounded key", "unbounded value");
        do {
            for (int count = 0; count < 2000; count++) {
                var view = new OrderScreen();
                PRICES.listeners.add(view::refresh);
                SETTINGS.observers.put(SETTINGS.observers.size(), view::refresh);
            }
            System.out.println("filled");
        } while (System.in.read() >= 0);
    }
}
