package org.heapspy.hotspot.memory;

import java.util.Map;
import org.heapspy.model.Root;

/**
 * A cursor over the frames of an x86-64 stack. Each step moves to a higher address or throws {@link TornReadException},
 * so a walk terminates even on a corrupt stack.
 */
final class FrameCursor {
    private static final long WORD = Long.BYTES;

    /** The two words below a frame: its return address and its saved rbp. */
    static final long LINK_BYTES = 2 * WORD;

    private static final int RBP = 10;

    // Offsets in an interpreted frame, relative to its frame pointer.
    private static final long CALLER_SP = -WORD;
    private static final long METHOD = -3 * WORD;
    private static final long LOCALS = -7 * WORD;
    private static final long BYTECODE_POINTER = -8 * WORD;
    private static final long FIXED_PART = -9 * WORD;

    private final StackWords words;
    private final CodeCache code;
    private final VmMethods methods;
    private final ThreadStacks stacks;

    private long pc;
    private long fp;
    private long sp;

    /** An interpreted callee lowers {@link #sp} to make room for its locals. A compiled frame's offsets count from here. */
    private long unextendedSp;

    /** The words below this belong to the callee. */
    private long calleeEnd;

    /** Where the callee has saved registers, if it is a stub. */
    private Map<Integer, Integer> savedIn = Map.of();

    private long stubSp;

    FrameCursor(StackWords words, CodeCache code, VmMethods methods, ThreadStacks stacks) {
        this.words = words;
        this.code = code;
        this.methods = methods;
        this.stacks = stacks;
    }

    long pc() {
        return pc;
    }

    long fp() {
        return fp;
    }

    long sp() {
        return unextendedSp;
    }

    /** The lowest word that may hold a reference of the frame. */
    long start() {
        return sp - LINK_BYTES;
    }

    /** Moves to the caller's frame, using the return address and rbp saved below {@code callerSp}. */
    void moveTo(long callerSp) {
        moveTo(callerSp, words.word(callerSp - LINK_BYTES), words.word(callerSp - WORD));
    }

    void moveTo(long newSp, long newFp, long newPc) {
        HeapReader.check(newSp > sp && newSp <= words.end(), newSp);
        sp = newSp;
        unextendedSp = newSp;
        calleeEnd = newSp;
        pc = newPc;
        fp = code.isInterpreter(pc) ? absolute(newSp - LINK_BYTES, newFp) : newFp;
        savedIn = Map.of();
    }

    /** The code site of a frame that is not interpreted. */
    CodeSite site() {
        CodeSite site = code.siteAt(pc);
        return site instanceof CodeSite.Deoptimized moved
                ? code.siteAt(words.word(unextendedSp + moved.returnAddressAt()))
                : site;
    }

    /** The innermost call of the frame. */
    VmMethods.Call call() {
        if (code.isInterpreter(pc)) {
            return interpreted().call();
        } else if (site() instanceof CodeSite.Compiled compiled) {
            return compiled.scopes().get(0).call();
        }
        throw new TornReadException(pc);
    }

    /** Adds the frame's calls and references, and steps to its caller. False if the frame reaches {@code bottom}. */
    boolean addAndStep(long bottom) {
        if (code.isInterpreter(pc)) {
            return addInterpreted(bottom);
        }
        CodeSite site = site();
        if (site instanceof CodeSite.Compiled compiled) {
            addCompiled(compiled);
            return step(compiled.frameBytes(), bottom);
        } else if (site instanceof CodeSite.Stub stub) {
            // Its registers may hold arguments or a result, which no oop map names.
            long start = unextendedSp;
            words.addUnknown(start, start + stub.frameBytes(), stacks.depth(), stacks);
            boolean hasCaller = step(stub.frameBytes(), bottom);
            savedIn = stub.savedIn();
            stubSp = start;
            return hasCaller;
        }
        throw new TornReadException(pc);
    }

    /** Steps over a frame of this size. */
    boolean step(long frameBytes, long bottom) {
        if (unextendedSp + frameBytes >= bottom - LINK_BYTES) {
            return false;
        }
        moveTo(unextendedSp + frameBytes);
        return true;
    }

    private boolean addInterpreted(long bottom) {
        VmMethods.Interpreted method = interpreted();
        long firstLocal = absolute(fp, words.word(fp + LOCALS));
        HeapReader.check(fp + FIXED_PART >= sp && firstLocal > fp && firstLocal < words.end(), fp);
        int depth = stacks.addFrame(method.call());
        for (int slot = 0; slot < method.locals(); slot++) {
            long at = firstLocal - WORD * slot;
            if ((method.references() & ReferenceLocals.bit(slot)) != 0) {
                stacks.addRoot(Root.Kind.LOCAL_VARIABLE, words.reference(at, false), depth);
            } else {
                words.addUntyped(at, depth, stacks);
            }
        }
        // The operand stack and the locked objects.
        for (long at = calleeEnd; at < fp + FIXED_PART; at += WORD) {
            words.addUntyped(at, depth, stacks);
        }
        if (firstLocal + WORD >= bottom) {
            return false;
        }
        long callerSp = absolute(fp, words.word(fp + CALLER_SP));
        moveTo(fp + LINK_BYTES);
        unextendedSp = callerSp;
        calleeEnd = firstLocal + WORD;
        return true;
    }

    private void addCompiled(CodeSite.Compiled compiled) {
        int innermost = stacks.depth();
        long firstRoot = stacks.roots();
        for (CodeSite.Scope scope : compiled.scopes()) {
            int depth = stacks.addFrame(scope.call());
            for (CodeSite.Slot slot : scope.slots()) {
                stacks.addRoot(Root.Kind.LOCAL_VARIABLE, words.reference(addressOf(slot), slot.narrow()), depth);
            }
            for (long constant : scope.constants()) {
                stacks.addRoot(Root.Kind.LOCAL_VARIABLE, constant, depth);
            }
        }
        for (CodeSite.Slot slot : compiled.unnamed()) {
            long address = words.reference(addressOf(slot), slot.narrow());
            if (!stacks.hasLocalSince(firstRoot, address)) {
                stacks.addRoot(Root.Kind.LOCAL_VARIABLE, address, stacks.depth() - 1);
            }
        }
        if (!savedIn.isEmpty()) {
            // The stub may be resolving a call, whose arguments on the stack are in no oop map yet.
            words.addUnknown(unextendedSp, unextendedSp + compiled.frameBytes(), innermost, stacks);
        }
    }

    private long addressOf(CodeSite.Slot slot) {
        if (slot.place() >= code.firstStackPlace) {
            return unextendedSp + offsetOf(slot.place());
        } else if (slot.place() == RBP) {
            return sp - LINK_BYTES;
        }
        Integer saved = savedIn.get(slot.place());
        if (saved == null) {
            throw new TornReadException(pc);
        }
        return stubSp + offsetOf(saved);
    }

    private long offsetOf(int place) {
        return (long) Integer.BYTES * (place - code.firstStackPlace);
    }

    private VmMethods.Interpreted interpreted() {
        return methods.interpreted(words.word(fp + METHOD), words.word(fp + BYTECODE_POINTER));
    }

    /** Resolves a pointer that may be an offset in words, as in stack chunks and increasingly on newer JDKs' stacks. */
    private static long absolute(long base, long pointer) {
        return pointer == (int) pointer ? base + WORD * pointer : pointer;
    }
}
