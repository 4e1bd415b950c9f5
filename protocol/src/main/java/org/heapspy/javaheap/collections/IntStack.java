package org.heapspy.javaheap.collections;

import java.util.Arrays;

final class IntStack {
    private int[] values = new int[16];
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    void push(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, size + size / 2);
        }
        values[size++] = value;
    }

    int pop() {
        return values[--size];
    }
}
