package org.heapspy.observe;

/** A variable that becomes an input of whatever reads it. Its values must be immutable. For the Swing thread. */
public final class Property<T> {
    private T value;

    public Property(T value) {
        this.value = value;
    }

    public T get() {
        return Inputs.read(() -> value);
    }

    public void set(T newValue) {
        value = newValue;
    }
}
