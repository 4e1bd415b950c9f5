package org.heapspy.hotspot.memory;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;

/**
 * Computes which of a method's first 64 local variables hold a reference at each instruction, on every path to it.
 * HotSpot does the same for interpreted frames, but does not export the result.
 */
final class ReferenceLocals {
    /**
     * Instruction lengths by opcode, including HotSpot's internal ones. 0 marks switches, {@code wide} and unsupported
     * opcodes.
     */
    private static final String LENGTHS = "1111111111111111" + "2323322222111111" + "1111111111111111"
            + "1111112222211111" + "1111111111111111" + "1111111111111111" + "1111111111111111" + "1111111111111111"
            + "1111311111111111" + "1111111113333333" + "3333333300001111" + "1133333335532311" + "3311043350033333"
            + "3333333333331111" + "2223002313331200";

    private static final int ISTORE = 54;
    private static final int ISTORE_0 = 59;
    private static final int ASTORE_3 = 78;
    private static final int IINC = 132;
    private static final int IFEQ = 153;
    private static final int GOTO = 167;
    private static final int TABLESWITCH = 170;
    private static final int LOOKUPSWITCH = 171;
    private static final int IRETURN = 172;
    private static final int RETURN = 177;
    private static final int ATHROW = 191;
    private static final int WIDE = 196;
    private static final int IFNULL = 198;
    private static final int IFNONNULL = 199;
    private static final int GOTO_W = 200;
    private static final int FAST_LINEARSWITCH = 228;
    private static final int FAST_BINARYSWITCH = 229;
    private static final int RETURN_REGISTER_FINALIZER = 232;

    /** The types of the stores, in the order of their opcodes. */
    private static final String STORED = "IJFDL";

    record Handler(int start, int end, int target) {}

    private final ByteBuffer code;
    private final long[] references;
    private final BitSet reached = new BitSet();
    private final BitSet open = new BitSet();

    private ReferenceLocals(byte[] code) {
        this.code = ByteBuffer.wrap(code);
        references = new long[code.length];
    }

    /**
     * A bit mask of the locals for each bytecode index. All are 0 if the code has a subroutine or a breakpoint, or is
     * invalid.
     */
    static long[] of(byte[] code, List<Handler> handlers, long parameters) {
        try {
            var flow = new ReferenceLocals(code);
            flow.reach(0, parameters);
            // This terminates, since an instruction is revisited only when its mask loses a bit.
            for (int at = 0; at >= 0; at = flow.open.nextSetBit(0)) {
                flow.open.clear(at);
                for (Handler handler : handlers) {
                    if (at >= handler.start && at < handler.end) {
                        flow.reach(handler.target, flow.references[at]);
                    }
                }
                if (!flow.follow(at)) {
                    return new long[code.length];
                }
            }
            return flow.references;
        } catch (IndexOutOfBoundsException outsideTheCode) {
            return new long[code.length];
        }
    }

    /** The locals that hold a reference when a method with this descriptor is entered. */
    static long ofParameters(String descriptor, boolean isStatic) {
        long references = isStatic ? 0 : 1;
        int slot = isStatic ? 0 : 1;
        String types = descriptor.replaceAll("\\[*+L[^;]*+;|\\[++.", "L");
        for (int at = 1; at < types.indexOf(')'); at++) {
            references = stored(references, types.charAt(at), slot);
            slot += slotsOf(types.charAt(at));
        }
        return references;
    }

    static long bit(int slot) {
        return slot < Long.SIZE ? 1L << slot : 0;
    }

    private boolean follow(int at) {
        int opcode = u1(at);
        long before = references[at];
        int length = LENGTHS.charAt(opcode) - '0';
        switch (opcode) {
            case GOTO -> reach(at + code.getShort(at + 1), before);
            case GOTO_W -> reach(at + code.getInt(at + 1), before);
            case TABLESWITCH, LOOKUPSWITCH, FAST_LINEARSWITCH, FAST_BINARYSWITCH -> followSwitch(at, before);
            case WIDE -> reach(at + (u1(at + 1) == IINC ? 6 : 4), after(before, u1(at + 1), code.getChar(at + 2)));
            case ATHROW, RETURN_REGISTER_FINALIZER -> {}
            default -> {
                if (length == 0) {
                    return false;
                } else if ((opcode >= IFEQ && opcode < GOTO) || opcode == IFNULL || opcode == IFNONNULL) {
                    reach(at + code.getShort(at + 1), before);
                }
                if (opcode < IRETURN || opcode > RETURN) {
                    reach(at + length, after(before, opcode, u1(at + 1)));
                }
            }
        }
        return true;
    }

    private void followSwitch(int at, long before) {
        int table = (at + Integer.BYTES) & -Integer.BYTES;
        boolean dense = u1(at) == TABLESWITCH;
        int cases = dense ? code.getInt(table + 8) - code.getInt(table + 4) + 1 : code.getInt(table + 4);
        reach(at + code.getInt(table), before);
        for (int each = 0; each < cases; each++) {
            reach(at + code.getInt(table + 12 + each * (dense ? 4 : 8)), before);
        }
    }

    private static long after(long before, int opcode, int operand) {
        if (opcode < ISTORE || opcode > ASTORE_3) {
            return before;
        }
        return opcode < ISTORE_0
                ? stored(before, STORED.charAt(opcode - ISTORE), operand)
                : stored(before, STORED.charAt((opcode - ISTORE_0) / 4), (opcode - ISTORE_0) % 4);
    }

    private static long stored(long before, char type, int slot) {
        return type == 'L' ? before | bit(slot) : before & ~bit(slot) & ~bit(slot + slotsOf(type) - 1);
    }

    private static int slotsOf(char type) {
        return type == 'J' || type == 'D' ? 2 : 1;
    }

    private void reach(int at, long state) {
        long merged = reached.get(at) ? references[at] & state : state;
        if (merged != references[at] || !reached.get(at)) {
            references[at] = merged;
            reached.set(at);
            open.set(at);
        }
    }

    private int u1(int at) {
        return Byte.toUnsignedInt(code.get(at));
    }
}
