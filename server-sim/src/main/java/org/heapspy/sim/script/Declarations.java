package org.heapspy.sim.script;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.FieldKind;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.Root;
import org.heapspy.sim.heap.Heap;

/** The objects, fields and roots that a scenario has named so far. */
final class Declarations {
    private static final int LARGEST_OBJECT = 1 << 20;
    private static final String KEY = ".key";
    private static final String VALUE = ".value";

    private final Map<String, Declared> objects = new LinkedHashMap<>();
    private final List<ObjectTable.Variable> roots = new ArrayList<>();
    private final Function<String, ScriptException> fault;

    private record Declared(int number, int line, long bytes, List<ObjectTable.Field> fields) {
        int size() {
            return Math.max(Heap.sizeFor(fields.size(), 0), Heap.sizeFor(0, (int)
                    Math.max(0, bytes - Heap.bytesIn(Heap.HEADER_WORDS))));
        }

        /** The slot of a field, or -1. For an ephemeron it is the slot of the key. */
        int slotOf(String field) {
            return IntStream.range(0, fields.size())
                    .filter(slot -> List.of(field, field + KEY)
                            .contains(fields.get(slot).name()))
                    .findFirst()
                    .orElse(-1);
        }
    }

    Declarations(Function<String, ScriptException> fault) {
        this.fault = fault;
    }

    Script scriptOf(List<Script.Line> lines) {
        return new Script(
                lines,
                objects.entrySet().stream()
                        .map(object -> new ObjectTable.Shape(
                                "Object",
                                object.getKey(),
                                List.copyOf(object.getValue().fields())))
                        .toList(),
                objects.values().stream().map(Declared::size).toList(),
                List.copyOf(roots));
    }

    boolean isObject(String name) {
        return objects.containsKey(name);
    }

    /** Declares an object, and returns its number. */
    int newObject(String name, long bytes, int line) throws ScriptException {
        if (name.equals("null")) {
            throw fault.apply("An object cannot be called null.");
        } else if (isObject(name)) {
            throw fault.apply(name + " is already the name of the object on line "
                    + declared(name).line() + ".");
        } else if (bytes < 1 || bytes > LARGEST_OBJECT) {
            throw fault.apply("A size is from 1 byte to " + Bytes.text(LARGEST_OBJECT) + ", as in 48 or 2k.");
        } else if (objects.size() == Script.MOST_OBJECTS) {
            throw fault.apply("A scenario has at most " + Counts.text(Script.MOST_OBJECTS) + " objects.");
        }
        objects.put(name, new Declared(objects.size() + 1, line, bytes, new ArrayList<>()));
        return objects.size();
    }

    int object(String name) throws ScriptException {
        return declared(name).number();
    }

    int objectOrNull(String name) throws ScriptException {
        return name.equals("null") ? 0 : object(name);
    }

    /** The index of the root to which {@code target} is assigned. The first use declares the root. */
    int root(String name, Root.Kind kind, int target) throws ScriptException {
        int root = rootNamed(name);
        if (root < 0 && roots.size() == Script.MOST_OBJECTS) {
            throw fault.apply("A scenario has at most " + Counts.text(Script.MOST_OBJECTS) + " roots.");
        } else if (root < 0) {
            roots.add(new ObjectTable.Variable(kind, name, target));
            return roots.size() - 1;
        } else if (target != 0 && roots.get(root).kind() != kind) {
            throw fault.apply(name + " was first set with " + (kind == Root.Kind.VARIABLE ? "maybe" : "root")
                    + ", and cannot change its kind.");
        } else if (roots.get(root).identity() == 0) {
            roots.set(root, new ObjectTable.Variable(roots.get(root).kind(), name, target));
        }
        return root;
    }

    /** The slot of the field that gets {@code targets}, two for an ephemeron. The first use declares the field. */
    int field(String owner, String name, FieldKind kind, int... targets) throws ScriptException {
        List<ObjectTable.Field> fields = declared(owner).fields();
        int slot = declared(owner).slotOf(name);
        if (slot < 0 && fields.size() + targets.length > Heap.MOST_REFERENCES) {
            throw fault.apply("An object has at most " + Heap.MOST_REFERENCES + " fields.");
        } else if (slot < 0) {
            slot = fields.size();
            fields.add(new ObjectTable.Field(kind == FieldKind.KEY ? name + KEY : name, kind, 0));
            if (kind == FieldKind.KEY) {
                fields.add(new ObjectTable.Field(name + VALUE, FieldKind.VALUE, 0));
            }
        } else if (fields.get(slot).kind() != kind && IntStream.of(targets).anyMatch(target -> target != 0)) {
            String place = owner + "." + name;
            throw fault.apply(
                    switch (fields.get(slot).kind()) {
                        case STRONG -> place + " is an ordinary field. Use another name.";
                        case WEAK -> place + " is weak. Write: weak " + place + " = OBJECT";
                        case KEY, VALUE -> place + " is an ephemeron. Write: ephemeron " + place + " = KEY VALUE";
                    });
        }
        for (int at = 0; at < targets.length; at++) {
            if (targets[at] != 0 && fields.get(slot + at).firstTarget() == 0) {
                ObjectTable.Field field = fields.get(slot + at);
                fields.set(slot + at, new ObjectTable.Field(field.name(), field.kind(), targets[at]));
            }
        }
        return slot;
    }

    boolean isEphemeron(String owner, int slot) throws ScriptException {
        return declared(owner).fields().get(slot).kind() == FieldKind.KEY;
    }

    /** The slot that a read of a field loads. An ephemeron gives its value. */
    int slotToRead(String owner, String name) throws ScriptException {
        int slot = declared(owner).slotOf(name);
        if (slot < 0) {
            throw fault.apply(
                    owner + " has no field " + name + " yet. Make it with: " + owner + "." + name + " = null");
        }
        return isEphemeron(owner, slot) ? slot + 1 : slot;
    }

    int firstTarget(String owner, int slot) throws ScriptException {
        return declared(owner).fields().get(slot).firstTarget();
    }

    private int rootNamed(String name) {
        return IntStream.range(0, roots.size())
                .filter(root -> roots.get(root).name().equals(name))
                .findFirst()
                .orElse(-1);
    }

    private Declared declared(String name) throws ScriptException {
        Declared declared = objects.get(name);
        if (declared != null) {
            return declared;
        } else if (rootNamed(name) >= 0) {
            throw fault.apply(name + " is a root. Name the object itself.");
        }
        throw fault.apply("There is no object " + name
                + Stream.concat(objects.keySet().stream(), Stream.of("null"))
                        .filter(known -> known.equalsIgnoreCase(name) && !known.equals(name))
                        .findFirst()
                        .map(meant -> ". Did you mean " + meant + "?")
                        .orElse(" yet. Make it with: new " + name));
    }
}
