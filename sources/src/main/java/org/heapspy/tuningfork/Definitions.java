package org.heapspy.tuningfork;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Limits;
import org.heapspy.wire.GarbledException;

/** What a trace says besides its events: its properties, threads, kinds of event and spaces. */
final class Definitions {
    private static final Charset SURROGATES_APART = Charset.forName("CESU-8");
    private static final int PROPERTIES = 1;
    private static final int FEEDLETS = 2;
    private static final int TYPES = 4;
    private static final int SPACES = 65_636;
    private static final int ADD = 1;
    private static final int REMOVE = 2;
    private static final int DESCRIBE = 3;
    private static final int MOST_ATTRIBUTES = 1024;
    private static final long NANOS_A_SECOND = 1_000_000_000;

    final Map<String, String> properties = new HashMap<>();
    final Map<Integer, EventType> types = new HashMap<>();
    final Map<Integer, String> spaces = new TreeMap<>();
    final Map<String, String> heapFacts = new LinkedHashMap<>();
    int openFeedlets;
    private final Map<Integer, String> feedlets = new HashMap<>();
    private final Map<String, Integer> feedletsByName = new HashMap<>();
    private long ticksASecond = NANOS_A_SECOND;

    /** Reads one chunk. A chunk of an unknown type is skipped. */
    void read(int chunkType, ByteBuffer body) throws GarbledException {
        try {
            switch (chunkType) {
                case PROPERTIES -> readProperties(body);
                case FEEDLETS -> readFeedlets(body);
                case TYPES -> readTypes(body);
                case SPACES -> readSpaces(body);
                default -> {}
            }
        } catch (BufferUnderflowException e) {
            throw new GarbledException("an incorrect length within a chunk");
        }
    }

    /** Appends the id if several threads have the same name. */
    String threadName(int feedlet) {
        String name = feedlets.get(feedlet);
        if (name == null) {
            return "Feedlet " + feedlet;
        }
        return feedletsByName.getOrDefault(name, 0) > 1 ? name + " #" + feedlet : name;
    }

    String spaceName(int id) {
        return spaces.getOrDefault(id, "space " + id);
    }

    long nanos(long ticks) {
        return ticks / ticksASecond * NANOS_A_SECOND
                + Math.round((double) (ticks % ticksASecond) / ticksASecond * NANOS_A_SECOND);
    }

    static String text(ByteBuffer body) {
        int length = body.getInt();
        if (length < 0 || length > body.remaining()) {
            throw new BufferUnderflowException();
        }
        byte[] bytes = new byte[length];
        body.get(bytes);
        return new String(bytes, SURROGATES_APART);
    }

    private void readProperties(ByteBuffer body) {
        for (int left = body.getInt(); left > 0; left--) {
            properties.put(text(body), text(body));
        }
        String frequency = properties.getOrDefault("Tick Frequency", "");
        ticksASecond = frequency.matches("[1-9]\\d{0,17}") ? Long.parseLong(frequency) : ticksASecond;
    }

    private void readFeedlets(ByteBuffer body) {
        for (int left = body.getInt(); left > 0; left--) {
            int operation = body.getInt();
            int feedlet = body.getInt();
            if (operation == ADD) {
                openFeedlets++;
            } else if (operation == REMOVE) {
                openFeedlets--;
            }
            if (operation == DESCRIBE) {
                String key = text(body);
                String value = text(body);
                if (key.equals("name") && !value.equals(feedlets.put(feedlet, value))) {
                    feedletsByName.merge(value, 1, Integer::sum);
                }
            }
        }
    }

    private void readTypes(ByteBuffer body) throws GarbledException {
        for (int left = body.getInt(); left > 0; left--) {
            int id = body.getInt();
            String name = text(body);
            text(body);
            int[] counts = new int[4];
            for (int kind = 0; kind < counts.length; kind++) {
                counts[kind] = GarbledException.checkCount(body.getInt(), MOST_ATTRIBUTES, "attributes of an event");
            }
            List<String> attributes = new ArrayList<>();
            for (int wanted = IntStream.of(counts).sum(); wanted > 0; wanted--) {
                attributes.add(text(body));
                text(body);
            }
            types.put(id, new EventType(id, name, counts[0], counts[1], counts[2], attributes));
        }
    }

    private void readSpaces(ByteBuffer body) throws GarbledException {
        for (int left = body.getInt(); left > 0; left--) {
            spaces.put(GarbledException.checkCount(body.getInt(), Limits.SPACES - 1, "as a space's id"), text(body));
        }
        heapFacts.put("Stated page size", Bytes.text(Integer.toUnsignedLong(body.getInt())));
        heapFacts.put(
                "Heap range", "0x" + Integer.toHexString(body.getInt()) + "-0x" + Integer.toHexString(body.getInt()));
    }
}
