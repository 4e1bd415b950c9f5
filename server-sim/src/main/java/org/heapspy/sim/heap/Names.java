package org.heapspy.sim.heap;

import java.util.List;
import java.util.stream.IntStream;
import org.heapspy.model.FieldKind;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.Root;

/**
 * The names of a program's objects, fields and roots. A script's roots are its variables, then one root per object to
 * hold it while it is new, then one root per object to hold it while it awaits finalization.
 */
public final class Names {
    private static final List<ObjectTable.Shape> UNNAMED = List.of(
            new ObjectTable.Shape("Buffer", "", List.of()),
            new ObjectTable.Shape(
                    "Node", "", List.of(ObjectTable.Field.strong("next"), ObjectTable.Field.strong("side"))));

    private final List<ObjectTable.Shape> shapes;
    private final List<ObjectTable.Variable> variables;
    private final boolean named;
    private final boolean hasFinalizers;
    private final boolean hasWeakFields;
    private final int[] ambiguousRoots;

    private Names(
            List<ObjectTable.Shape> shapes,
            List<ObjectTable.Variable> variables,
            boolean named,
            boolean hasFinalizers) {
        this.shapes = shapes;
        this.variables = variables;
        this.named = named;
        this.hasFinalizers = hasFinalizers;
        hasWeakFields = shapes.stream()
                .flatMap(shape -> shape.fields().stream())
                .anyMatch(field -> field.kind() != FieldKind.STRONG);
        ambiguousRoots = IntStream.range(0, variables.size())
                .filter(root -> variables.get(root).kind() == Root.Kind.POSSIBLE_VARIABLE)
                .toArray();
    }

    /** A workload's objects have only numbers. */
    public static Names ofWorkload() {
        return new Names(
                UNNAMED,
                IntStream.range(0, Heap.ROOTS)
                        .mapToObj(root -> new ObjectTable.Variable(Root.Kind.VARIABLE, "r" + root, 0))
                        .toList(),
                false,
                false);
    }

    public static Names ofScript(
            List<ObjectTable.Shape> objects, List<ObjectTable.Variable> variables, boolean hasFinalizers) {
        return new Names(objects, variables, true, hasFinalizers);
    }

    public boolean areScripted() {
        return named;
    }

    public boolean hasFinalizers() {
        return hasFinalizers;
    }

    /** Whether the program uses weak references or ephemerons. */
    public boolean hasWeakFields() {
        return hasWeakFields;
    }

    public List<ObjectTable.Shape> shapes() {
        return shapes;
    }

    /** The variables, each with the first object assigned to it. */
    public List<ObjectTable.Variable> variables() {
        return variables;
    }

    public int roots() {
        return variables.size() + (named ? shapes.size() : 0) + (hasFinalizers ? shapes.size() : 0);
    }

    /** The root that holds a script's new object. */
    public int newObjectRoot(int identity) {
        return variables.size() + identity - 1;
    }

    /** The root that holds an object for its finalizer. */
    public int finalizerRoot(int identity) {
        return newObjectRoot(identity) + shapes.size();
    }

    public int shapeOf(int identity, int references) {
        return named ? identity - 1 : Math.min(1, references);
    }

    /** A name, or else a number. */
    public String label(int identity) {
        return named ? shapes.get(identity - 1).name() : Integer.toString(identity);
    }

    /** An object's name for use in a sentence. */
    public String object(int identity) {
        return (named ? "" : "object ") + label(identity);
    }

    public ObjectTable.Field field(int identity, int slot) {
        return shapes.get(shapeOf(identity, slot + 1)).fields().get(slot);
    }

    /** Describes a root for the client. {@code identity} is that of the object in the root. */
    public ObjectTable.Variable variable(int root, int identity) {
        if (root < variables.size()) {
            return new ObjectTable.Variable(
                    variables.get(root).kind(), variables.get(root).name(), identity);
        }
        return root < finalizerRoot(1)
                ? new ObjectTable.Variable(Root.Kind.NEW_OBJECT, "", identity)
                : new ObjectTable.Variable(Root.Kind.VARIABLE, "finalize(" + label(Math.abs(identity)) + ")", identity);
    }

    /** A root's name for use in a sentence. */
    public String root(int index) {
        return index < variables.size()
                ? "root " + variables.get(index).name()
                : "the temporary root of " + label((index - variables.size()) % shapes.size() + 1);
    }

    int[] ambiguousRoots() {
        return ambiguousRoots;
    }
}
