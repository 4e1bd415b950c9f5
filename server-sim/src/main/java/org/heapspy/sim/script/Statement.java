package org.heapspy.sim.script;

import java.util.List;

/** What one line of a scenario does. An object is its number, from 1, and 0 is null. */
public sealed interface Statement {
    record New(int object) implements Statement {}

    record SetRoot(int root, int target) implements Statement {}

    record SetField(int object, int slot, int target) implements Statement {}

    /** {@code slot} is the key's. */
    record SetEphemeron(int object, int slot, int key, int value) implements Statement {}

    /** Loads a field into a root. */
    record Read(int root, int object, int slot) implements Statement {}

    record Finalize(int object) implements Statement {}

    record ExpectNull(int object, int slot) implements Statement {}

    record Say(String text) implements Statement {}

    /** {@code steps} is for {@link Kind#STEP}. */
    record Gc(Kind kind, int steps) implements Statement {
        public enum Kind {
            ALL,
            YOUNG,
            START,
            STEP,
            FINISH
        }

        /** Whether this statement runs a collection to its end. */
        public boolean isWhole() {
            return kind != Kind.START && kind != Kind.STEP;
        }
    }

    /** An object is live for as long as it has not been freed. */
    record Expect(boolean freed, List<Integer> objects) implements Statement {}

    record Predict(String question) implements Statement {}
}
