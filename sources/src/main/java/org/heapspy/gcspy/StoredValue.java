package org.heapspy.gcspy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.util.Set;
import java.util.stream.IntStream;
import org.heapspy.model.Counts;
import org.heapspy.model.Limits;
import org.heapspy.wire.GarbledException;
import org.jspecify.annotations.Nullable;

/** Deserialises a trace's values. Traces are untrusted, so only a string or a flat array of numbers is allowed. */
final class StoredValue {
    private static final Set<Class<?>> ADMITTED = Set.of(byte[].class, short[].class, int[].class, String.class);

    interface Use<T> {
        void accept(T value) throws IOException;
    }

    private StoredValue() {}

    /** Calls {@code use} with the value, unless the value is null, which means that it has not been sent yet. */
    static <T> void read(byte[] stored, Class<T> type, Use<T> use) throws IOException {
        Object value = deserialise(stored);
        if (value == null) {
            return;
        } else if (!type.isInstance(value)) {
            throw new GarbledException("a value of the wrong type");
        }
        use.accept(type.cast(value));
    }

    static int[] widened(Object values) throws GarbledException {
        if (values instanceof int[] ints) {
            return ints;
        } else if (values instanceof short[] shorts) {
            return IntStream.range(0, shorts.length).map(tile -> shorts[tile]).toArray();
        } else if (values instanceof byte[] bytes) {
            return IntStream.range(0, bytes.length).map(tile -> bytes[tile]).toArray();
        }
        throw new GarbledException("stream values that are not numbers");
    }

    private static @Nullable Object deserialise(byte[] stored) throws GarbledException {
        try (var in = new ArraysOnly(stored)) {
            in.setObjectInputFilter(part -> part.depth() <= 2
                            && part.arrayLength() <= Math.min(stored.length, Limits.TILES)
                            && (part.serialClass() == null || ADMITTED.contains(part.serialClass()))
                    ? ObjectInputFilter.Status.ALLOWED
                    : ObjectInputFilter.Status.REJECTED);
            return in.readObject();
        } catch (IOException | ClassNotFoundException | RuntimeException | StackOverflowError e) {
            throw new GarbledException("a stored value that is not a plain array or string, or has over "
                    + Counts.text(Limits.TILES, "number"));
        }
    }

    /** Refuses other classes by name, since a filter is asked only once a class has been loaded. */
    private static final class ArraysOnly extends ObjectInputStream {
        ArraysOnly(byte[] stored) throws IOException {
            super(new ByteArrayInputStream(stored));
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass wanted) throws IOException {
            return ADMITTED.stream()
                    .filter(type -> type.getName().equals(wanted.getName()))
                    .findFirst()
                    .orElseThrow(() -> new InvalidClassException(wanted.getName()));
        }

        @Override
        protected Class<?> resolveProxyClass(String[] interfaces) throws IOException {
            throw new InvalidClassException("a proxy");
        }
    }
}
