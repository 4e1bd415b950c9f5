package org.heapspy.sim.script;

import java.util.List;
import org.heapspy.model.Counts;
import org.heapspy.model.ObjectTable;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.Names;

/**
 * A scenario that has been read.
 *
 * @param objects each with its fields in the order of their first use
 * @param sizes of the objects, in words
 * @param roots each with the first object assigned to it
 */
public record Script(
        List<Line> lines, List<ObjectTable.Shape> objects, List<Integer> sizes, List<ObjectTable.Variable> roots) {
    public static final int MOST_BYTES = 1 << 20;
    public static final int MOST_OBJECTS = 2000;
    public static final int MOST_STATEMENTS = 20_000;
    private static final int LONGEST_LINE = 10_000;

    /** {@code text} is as it was written, without its comment. */
    public record Line(int number, String text, Statement statement) {}

    public static Script parse(String text) throws ScriptException {
        return new ScriptParser().parse(text);
    }

    public static void checkLength(int number, String line) throws ScriptException {
        if (line.length() > LONGEST_LINE) {
            throw new ScriptException(number, "A line has at most " + Counts.text(LONGEST_LINE) + " characters.");
        }
    }

    public Names names() {
        return Names.ofScript(
                objects, roots, lines.stream().anyMatch(line -> line.statement() instanceof Statement.Finalize));
    }

    public long allocatedBytes() {
        return sizes.stream().mapToLong(Heap::bytesIn).sum();
    }

    /** Splits text into lines, dropping any byte-order mark and turning tabs and non-breaking spaces into spaces. */
    public static List<String> linesOf(String text) {
        return text.replace("\ufeff", "").replaceAll("\\h", " ").lines().toList();
    }
}
