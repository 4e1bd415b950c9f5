package org.heapspy.sim.heap;

import java.util.List;
import java.util.stream.IntStream;
import org.heapspy.model.ObjectTable;

/** What a program calls its objects, fields and roots. */
public final class Names {
    private static final List<ObjectTable.Shape> UNNAMED = List.of(
            new ObjectTable.Shape("Buffer", "", List.of()), new ObjectTable.Shape("Node", "", List.of("next", "side")));

    private final List<ObjectTable.Shape> shapes;
    private final List<String> variables;
    private final boolean named;

    private Names(List<ObjectTable.Shape> shapes, List<String> variables, boolean named) {
        this.shapes = shapes;
        this.variables = variables;
        this.named = named;
    }

    /** A workload's objects have only numbers. */
    public static Names ofWorkload() {
        return new Names(
                UNNAMED,
                IntStream.range(0, Heap.ROOTS).mapToObj(root -> "r" + root).toList(),
                false);
    }

    /** After the variables comes a root for each object, which holds it while it is new. */
    public static Names ofScript(List<ObjectTable.Shape> objects, List<String> variables) {
        return new Names(objects, variables, true);
    }

    public boolean areGiven() {
        return named;
    }

    public List<ObjectTable.Shape> shapes() {
        return shapes;
    }

    public List<String> variables() {
        return variables;
    }

    public int roots() {
        return variables.size() + (named ? shapes.size() : 0);
    }

    /** The root that holds a script's new object. */
    public int holdOf(int identity) {
        return variables.size() + identity - 1;
    }

    public int shapeOf(int identity, int references) {
        return named ? identity - 1 : Math.min(1, references);
    }

    /** A name, or else a number. */
    public String label(int identity) {
        return named ? shapes.get(identity - 1).name() : Integer.toString(identity);
    }

    /** As it stands in a sentence. */
    public String object(int identity) {
        return (named ? "" : "object ") + label(identity);
    }

    public String field(int identity, int slot) {
        return shapes.get(shapeOf(identity, slot + 1)).fields().get(slot);
    }

    public String root(int index) {
        return index < variables.size()
                ? "root " + variables.get(index)
                : "the program's hold on the new " + label(index - variables.size() + 1);
    }
}
