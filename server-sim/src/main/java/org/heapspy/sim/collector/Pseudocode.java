package org.heapspy.sim.collector;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.heapspy.sim.heap.Names;

/** A collector's algorithm in a few lines, with the index of the line for each {@link CodePoint}. */
public record Pseudocode(List<String> lines, Map<CodePoint, Integer> positions) {
    static final String MARK = """
          shade what the roots point to | SHADE_ROOTS
          while some object o is grey:
            shade what o points to
            make o black | BLACKEN
          what is still white is garbage | MARKED
        """;

    static final String SWEEP = """
          for each object o, in order:
            if o is black: make it white | KEEP
            else: free o | FREE
          resume the program | SWEPT
        """;

    static final String COMPACT = """
          for each black o, in order:
            give o the next new address | COMPUTE_ADDRESS
          set each reference to the new one | UPDATE_REFERENCES
          slide each black o to its address | SLIDE
        """;

    /** Parses a listing in which a line may end in " | " and the names of its code points. */
    static Pseudocode of(String text) {
        List<String> lines = new ArrayList<>();
        Map<CodePoint, Integer> positions = new EnumMap<>(CodePoint.class);
        text.lines().map(line -> line.split(" \\| ", 2)).forEach(parts -> {
            if (parts.length > 1) {
                Stream.of(parts[1].split(" ", -1))
                        .forEach(place -> positions.put(CodePoint.valueOf(place), lines.size()));
            }
            lines.add(parts[0]);
        });
        return new Pseudocode(List.copyOf(lines), positions);
    }

    /** Appends the lines for weak references and finalizers, if the program uses them. */
    public Pseudocode forProgram(Names names) {
        Pseudocode more = of(WeakReferences.codeFor(names));
        Map<CodePoint, Integer> all = new HashMap<>(positions);
        more.positions.forEach((point, position) -> all.put(point, lines.size() + position));
        return new Pseudocode(Stream.concat(lines.stream(), more.lines.stream()).toList(), all);
    }

    /** The index of the line for a code point, or -1. */
    public int positionOf(CodePoint point) {
        return positions.getOrDefault(point, -1);
    }
}
