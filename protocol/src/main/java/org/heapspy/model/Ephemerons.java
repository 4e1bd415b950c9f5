package org.heapspy.model;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Finds the ephemerons' keys that are alive. A value can keep another key alive, so one pass is not enough. */
final class Ephemerons {
    private final ObjectTable table;
    private final BitSet alive = new BitSet();
    private final List<Integer> order = new ArrayList<>();

    private Ephemerons(ObjectTable table) {
        this.table = table;
    }

    /** The objects that the roots reach through strong fields, and through ephemeron values whose keys are alive. */
    static BitSet aliveIn(ObjectTable table) {
        var walk = new Ephemerons(table);
        table.variables().forEach(root -> walk.reach(table.find(Math.abs(root.identity()))));
        for (int known = 0; known < walk.order.size(); ) {
            known = walk.order.size();
            for (int next = 0; next < walk.order.size(); next++) {
                walk.scan(walk.order.get(next));
            }
        }
        return walk.alive;
    }

    static boolean holds(ObjectTable table, int object, int field, BitSet alive) {
        return switch (table.fieldKind(object, field)) {
            case STRONG -> true;
            case WEAK, KEY -> false;
            case VALUE ->
                field > 0 && table.intended(object, field - 1) >= 0 && alive.get(table.intended(object, field - 1));
        };
    }

    private void scan(int object) {
        for (int field = 0; field < table.shapeOf(object).fields().size(); field++) {
            if (holds(table, object, field, alive)) {
                reach(table.intended(object, field));
            }
        }
    }

    private void reach(int object) {
        if (object != ObjectGraph.NONE && !alive.get(object)) {
            alive.set(object);
            order.add(object);
        }
    }
}
