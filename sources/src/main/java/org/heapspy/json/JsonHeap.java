package org.heapspy.json;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.heapspy.model.Counts;
import org.heapspy.model.GcHeader;
import org.heapspy.model.Limits;
import org.heapspy.model.PointerKind;
import org.heapspy.model.Readings;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.RuntimeHeapBuilder;
import org.jspecify.annotations.Nullable;

/** Reads the objects and roots of one line after another, straight from the parser, since there may be millions. */
final class JsonHeap {
    private static final Set<String> FIELDS = Set.of("objects", "roots", "remembered");

    private final RuntimeHeapBuilder heap = new RuntimeHeapBuilder();
    private final UnknownFields unknown;
    private final Pointers fields = new Pointers();
    private final Pointers roots = new Pointers();
    private boolean hasRead;
    private boolean hasObjects;

    /** Buffers pointers, since the list of weak ones may follow them. An array element has a null name. */
    private static final class Pointers {
        final List<@Nullable String> names = new ArrayList<>();
        long[] targets = new long[16];

        void read(JsonParser in, String field) throws IOException {
            boolean named = in.currentToken() == JsonToken.START_OBJECT;
            if (!named && in.currentToken() != JsonToken.START_ARRAY) {
                throw JsonFields.wrong(field, "an object or a list");
            }
            for (JsonToken next = in.nextValue(); !next.isStructEnd(); next = in.nextValue()) {
                if (names.size() == Limits.RUNTIME_POINTERS) {
                    throw new JsonFields.Fault("has more than " + Counts.text(Limits.RUNTIME_POINTERS, "pointer")
                            + " in \"" + field + "\"");
                }
                targets = names.size() < targets.length ? targets : Arrays.copyOf(targets, 2 * names.size());
                targets[names.size()] = JsonAddress.read(in, named ? in.currentName() : field);
                names.add(named ? in.currentName() : null);
            }
        }
    }

    JsonHeap(UnknownFields unknown) {
        this.unknown = unknown;
    }

    /** Resets the state. Call it before each line. */
    void restart() {
        if (hasRead) {
            heap.discard();
        }
        hasRead = false;
        hasObjects = false;
        roots.names.clear();
    }

    /**
     * Reads the parser's value if it is a line's objects, roots or remembered set, and returns whether it was. Ignores
     * scalars, since a program may print a count under the same name.
     */
    boolean read(String field, JsonParser in) throws IOException {
        if (!FIELDS.contains(field) || !in.currentToken().isStructStart()) {
            return false;
        }
        hasRead = true;
        if (field.equals("roots")) {
            roots.read(in, field);
        } else if (in.currentToken() != JsonToken.START_ARRAY) {
            throw JsonFields.wrong(field, "a list");
        } else if (field.equals("remembered")) {
            heap.remember(0);
            while (in.nextToken() != JsonToken.END_ARRAY) {
                heap.remember(JsonAddress.read(in, field));
            }
        } else {
            hasObjects = true;
            while (in.nextToken() != JsonToken.END_ARRAY) {
                readObject(in);
            }
        }
        return true;
    }

    boolean hasObjects() {
        return hasObjects;
    }

    boolean hasRoots() {
        return !roots.names.isEmpty();
    }

    void requireObjectsWithRoots() {
        if (!hasObjects && hasRoots()) {
            throw new JsonFields.Fault("has \"roots\" and no list of \"objects\"");
        }
    }

    /** The heap of the line just read, or empty if the line lists no objects. */
    Optional<RuntimeHeap> take(JsonFields line, Set<Integer> youngSpaces) {
        if (!hasObjects) {
            requireObjectsWithRoots();
            return Optional.empty();
        }
        Map<String, PointerKind> kinds = new HashMap<>();
        line.texts("weak", Limits.RUNTIME_ROOTS).forEach(name -> kinds.put(name, PointerKind.WEAK));
        line.texts("possible", Limits.RUNTIME_ROOTS).forEach(name -> kinds.put(name, PointerKind.POSSIBLE));
        for (int root = 0; root < roots.names.size(); root++) {
            String name = requireNonNullElse(roots.names.get(root), "[" + root + "]");
            heap.root(name, kinds.getOrDefault(name, PointerKind.STRONG), roots.targets[root]);
        }
        youngSpaces.forEach(heap::youngSpace);
        if (line.isTrue("programRan")) {
            heap.trait(RuntimeHeap.Trait.PROGRAM_RAN);
        }
        hasRead = false;
        return Optional.of(heap.build()
                .orElseThrow(() ->
                        new JsonFields.Fault("is past a limit: " + Counts.text(Limits.RUNTIME_OBJECTS, "object") + ", "
                                + Counts.text(Limits.RUNTIME_POINTERS, "pointer") + ", "
                                + Counts.text(Limits.RUNTIME_ROOTS, "root") + " or "
                                + Counts.text(Limits.RUNTIME_NAMES, "name"))));
    }

    private void readObject(JsonParser in) throws IOException {
        if (in.currentToken() != JsonToken.START_OBJECT) {
            throw JsonFields.wrong("objects", "a list of objects");
        }
        Long address = null;
        Long bytes = null;
        String className = "Object";
        String label = "";
        long id = Readings.UNKNOWN;
        long forward = 0;
        GcHeader.Colour colour = null;
        Map<String, PointerKind> kinds = Map.of();
        fields.names.clear();
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            if (in.nextToken() == JsonToken.VALUE_NULL) {
                continue;
            }
            switch (name) {
                case "address" -> address = JsonAddress.read(in, name);
                case "bytes" -> bytes = size(in);
                case "class" -> className = text(in, name);
                case "fields" -> fields.read(in, name);
                case "forward" -> forward = JsonAddress.read(in, name);
                case "colour", "color" -> colour = colour(text(in, name));
                case "weak" -> kinds = kindsIn(in, name, PointerKind.WEAK, kinds);
                case "possible" -> kinds = kindsIn(in, name, PointerKind.POSSIBLE, kinds);
                case "id" -> {
                    id = in.currentToken() == JsonToken.VALUE_NUMBER_INT && in.getTextLength() < 19
                            ? in.getLongValue()
                            : Readings.UNKNOWN;
                    label = id < 0 ? text(in, name) : "";
                }
                default -> {
                    unknown.note(name, "an object");
                    in.skipChildren();
                }
            }
        }
        if (address == null || bytes == null) {
            throw new JsonFields.Fault("has an object with no \"" + (address == null ? "address" : "bytes") + "\"");
        }
        heap.object(address, bytes, heap.name(className));
        if (id >= 0 || !label.isEmpty()) {
            heap.idOrLabel(id, label);
        }
        if (colour != null) {
            heap.colour(colour);
        }
        heap.forward(forward);
        addFields(kinds);
    }

    private void addFields(Map<String, PointerKind> kinds) {
        for (int at = 0; at < fields.names.size(); at++) {
            String name = fields.names.get(at);
            PointerKind kind = kinds.isEmpty()
                    ? PointerKind.STRONG
                    : kinds.getOrDefault(name == null ? "[" + at + "]" : name, PointerKind.STRONG);
            if (name == null) {
                heap.element(at, kind, fields.targets[at]);
            } else {
                heap.field(heap.name(name), kind, fields.targets[at]);
            }
        }
    }

    private static Map<String, PointerKind> kindsIn(
            JsonParser in, String field, PointerKind kind, Map<String, PointerKind> known) throws IOException {
        if (in.currentToken() != JsonToken.START_ARRAY) {
            throw JsonFields.wrong(field, "a list of the names of fields");
        }
        Map<String, PointerKind> kinds = new HashMap<>(known);
        while (in.nextToken() != JsonToken.END_ARRAY) {
            kinds.put(in.currentToken().isNumeric() ? "[" + in.getText() + "]" : text(in, field), kind);
        }
        return kinds;
    }

    /** Keeps an absurd size, so that the verifier can report it. */
    private static long size(JsonParser in) throws IOException {
        if (in.currentToken() == JsonToken.VALUE_NUMBER_INT
                && in.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return in.getLongValue();
        } else if (!in.currentToken().isNumeric()) {
            throw JsonFields.wrong("bytes", "a number");
        }
        return (long) in.getDoubleValue();
    }

    private static String text(JsonParser in, String field) throws IOException {
        if (!in.currentToken().isScalarValue()) {
            throw JsonFields.wrong(field, "a string");
        }
        return in.getText();
    }

    private static GcHeader.Colour colour(String word) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "white" -> GcHeader.Colour.WHITE;
            case "grey", "gray" -> GcHeader.Colour.GREY;
            case "black" -> GcHeader.Colour.BLACK;
            default -> throw JsonFields.wrong("colour", "white, grey or black");
        };
    }
}
