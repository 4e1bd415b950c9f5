package org.heapspy.sim.heap;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A stack of addresses that does not box them. */
public final class AddressStack {
    private int[] items = new int[64];
    private int size;

    public void push(int address) {
        if (size == items.length) {
            items = Arrays.copyOf(items, size * 2);
        }
        items[size++] = address;
    }

    public int pop() {
        return items[--size];
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    /** From the bottom up. */
    public IntStream inOrder() {
        return Arrays.stream(items, 0, size);
    }

    /** From the top down. */
    public IntStream stream() {
        return IntStream.range(0, size).map(depth -> items[size - 1 - depth]);
    }
}
