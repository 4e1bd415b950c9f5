package org.heapspy.tuningfork;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A kind of event. Its attributes are its ints, longs, doubles and strings, in that order. */
final class EventType {
    /** What an event tells of the heap. */
    enum Meaning {
        GC_START,
        GC_STOP,
        PAGES,
        HEAP_LIMIT,
        OTHER
    }

    final int id;
    final String name;
    final Meaning meaning;
    final List<String> attributes;
    private final int ints;
    private final int longs;
    private final int doubles;

    EventType(int id, String name, int ints, int longs, int doubles, List<String> attributes) {
        this.id = id;
        this.name = name;
        this.ints = ints;
        this.longs = longs;
        this.doubles = doubles;
        this.attributes = attributes;
        meaning = switch (name) {
            case "GC Start" -> ints >= 1 ? Meaning.GC_START : Meaning.OTHER;
            case "GC Stop" -> Meaning.GC_STOP;
            case "Page Action" -> ints >= 4 ? Meaning.PAGES : Meaning.OTHER;
            case "Heapsize" -> ints >= 1 ? Meaning.HEAP_LIMIT : Meaning.OTHER;
            default -> Meaning.OTHER;
        };
    }

    List<Object> values(ByteBuffer body) {
        List<Object> values = new ArrayList<>(attributes.size());
        for (int at = 0; at < attributes.size(); at++) {
            if (at < ints) {
                values.add(body.getInt());
            } else if (at < ints + longs) {
                values.add(body.getLong());
            } else if (at < ints + longs + doubles) {
                values.add(body.getDouble());
            } else {
                values.add(Definitions.text(body));
            }
        }
        return values;
    }
}
