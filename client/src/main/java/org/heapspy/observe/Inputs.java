package org.heapspy.observe;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The values that one run of some code has read, each with a way to read it again. */
public final class Inputs {
    private static final ThreadLocal<@Nullable Inputs> RECORDING = new ThreadLocal<>();

    private static final AtomicLong RECORDINGS = new AtomicLong();

    private final List<Input> inputs = new ArrayList<>();

    private record Input(
            Supplier<? extends @Nullable Object> reader,
            @Nullable Object value) {}

    /**
     * Reads a value as an input of the code that is being recorded, if any is. The reader is called again at each poll,
     * so it must be cheap. Only its result is compared, by {@code equals}, so that must be immutable.
     */
    public static <T extends @Nullable Object> T read(Supplier<T> reader) {
        Inputs recording = RECORDING.get();
        if (recording == null) {
            return reader.get();
        }
        T value = recordInto(null, reader);
        recording.inputs.add(new Input(reader, value));
        return value;
    }

    /** Reads a value without making an input of it. */
    public static <T extends @Nullable Object> T peek(Supplier<T> reader) {
        return recordInto(null, reader);
    }

    /** The number of recordings so far. It stays the same while no view has anything new to show. */
    public static long recordings() {
        return RECORDINGS.get();
    }

    /** Runs code, and replaces the recorded inputs with what it reads. */
    public void record(Runnable code) {
        recordValue(returningTrue(code));
    }

    /** As {@link #record}, for code with a result. */
    public <T> T recordValue(Supplier<T> code) {
        inputs.clear();
        RECORDINGS.incrementAndGet();
        return recordInto(this, code);
    }

    /** Whether anything that was read now has another value. */
    public boolean changed() {
        return peek(() -> {
            for (Input input : inputs) {
                if (!Objects.equals(input.value(), input.reader().get())) {
                    return true;
                }
            }
            return false;
        });
    }

    /** As {@link #changed}, but true only once until the next recording. */
    public boolean takeChange() {
        boolean changed = changed();
        if (changed) {
            inputs.clear();
        }
        return changed;
    }

    static void ignore(Runnable code) {
        recordInto(null, returningTrue(code));
    }

    /** Makes the code that is being recorded out of date whenever this holds. */
    static void outOfDateWhen(Supplier<Boolean> condition) {
        Inputs recording = RECORDING.get();
        if (recording != null) {
            recording.inputs.add(new Input(condition, false));
        }
    }

    private static Supplier<Boolean> returningTrue(Runnable code) {
        return () -> {
            code.run();
            return true;
        };
    }

    private static <T extends @Nullable Object> T recordInto(@Nullable Inputs target, Supplier<T> code) {
        Inputs outer = RECORDING.get();
        RECORDING.set(target);
        try {
            return code.get();
        } finally {
            RECORDING.set(outer);
        }
    }
}
