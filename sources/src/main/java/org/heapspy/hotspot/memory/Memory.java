package org.heapspy.hotspot.memory;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Reads values by their address in the JVM. Each method throws {@link TornReadException} for an unreadable address. */
abstract class Memory {
    private static final int LONGEST_TEXT = 4096;

    private final int mask;

    Memory(int blockShift) {
        mask = (1 << blockShift) - 1;
    }

    /** The block that holds an address. */
    abstract ByteBuffer block(long address);

    /** False if the address is read from the running JVM after the freeze. */
    boolean isFrozenAt(long address) {
        return true;
    }

    final long word(long address) {
        return block(address).getLong(place(address, Long.BYTES));
    }

    /** The object that the handle at an address leads to, or 0. */
    final long handle(long address) {
        long slot = word(address);
        return slot == 0 ? 0 : word(slot);
    }

    final int i4(long address) {
        return block(address).getInt(place(address, Integer.BYTES));
    }

    final long u4(long address) {
        return Integer.toUnsignedLong(i4(address));
    }

    final int u2(long address) {
        return block(address).getChar(place(address, Character.BYTES));
    }

    final int u1(long address) {
        return Byte.toUnsignedInt(block(address).get(place(address, 1)));
    }

    final byte[] bytes(long address, int count) {
        byte[] bytes = new byte[count];
        for (int at = 0; at < count; at++) {
            bytes[at] = (byte) u1(address + at);
        }
        return bytes;
    }

    final String text(long address, int bytes, Charset charset) {
        return new String(bytes(address, bytes), charset);
    }

    /** Reads a NUL-terminated string. */
    final String text(long address) {
        int length = 0;
        while (length < LONGEST_TEXT && u1(address + length) != 0) {
            length++;
        }
        return text(address, length, StandardCharsets.UTF_8);
    }

    private int place(long address, int size) {
        if ((address & (size - 1)) != 0) {
            throw new TornReadException(address);
        }
        return (int) address & mask;
    }
}
