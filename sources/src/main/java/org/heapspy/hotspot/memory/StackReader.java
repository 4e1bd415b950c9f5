package org.heapspy.hotspot.memory;

import org.heapspy.javaheap.RawHeap;
import org.heapspy.model.Root;
import org.jspecify.annotations.Nullable;

/** Walks the stacks of a frozen JVM. If a frame cannot be walked, every word from there on is a possible root. */
final class StackReader {
    /** A method has at most 255 words of arguments, and the entry of a continuation adds a few. */
    private static final int FARTHEST_CARRIER_FRAME = 300 * Long.BYTES;

    /** The offset of the saved JNI handles in a {@code JavaCallWrapper}, just after its thread field. */
    private static final int SAVED_HANDLES = Long.BYTES;

    private final VmTables tables;
    private final Memory memory;
    private final ObjectHeaders headers;
    private final VmThreads threads;
    private final VmMethods methods;
    private final ThreadStacks stacks;
    private final @Nullable VirtualThreads virtual;

    /** Null unless the processor is x86-64. */
    private final @Nullable CodeCache code;

    /** The virtual thread whose frames are being added, or 0. */
    private long mounted;

    StackReader(
            FrozenMemory jvm,
            VmMethods methods,
            @Nullable CodeCache code,
            @Nullable VirtualThreads virtual,
            ThreadStacks stacks) {
        tables = jvm.tables;
        memory = jvm.memory;
        headers = jvm.headers;
        threads = new VmThreads(tables, memory);
        this.methods = methods;
        this.virtual = virtual;
        this.stacks = stacks;
        this.code = code;
    }

    void addAll() {
        threads.all().forEach(this::addPlatformThread);
        if (virtual != null) {
            virtual.forEachParked(this::endVirtualThread);
            virtual.forEachOtherChunk(
                    chunk -> chunk.words().addUnknownFrom(chunk.sp() - FrameCursor.LINK_BYTES, stacks));
        }
    }

    private void addPlatformThread(long thread) {
        long object = threads.objectOf(thread);
        long current = threads.currentObjectOf(thread);
        mounted = current == object ? 0 : current;
        long anchor = thread + tables.field("JavaThread::_anchor");
        addHandles(threads.handleBlockOf(thread));
        threads.inFieldsOf(thread).forEach(address -> stacks.addRoot(Root.Kind.NATIVE_STACK, address, RawHeap.ABSENT));
        try {
            long top = part(anchor, "sp");
            if (top != 0) {
                long base = memory.word(thread + tables.field("JavaThread::_stack_base"));
                addStack(thread, anchor, new StackWords(memory, headers, top - FrameCursor.LINK_BYTES, base, 0));
            }
        } catch (TornReadException ignored) {
            // The thread is starting or ending, and has no stack.
        }
        stacks.endThread(object);
    }

    private void addStack(long thread, long anchor, StackWords words) {
        if (code == null) {
            words.addUnknownFrom(words.start(), stacks);
            return;
        }
        var frame = new FrameCursor(words, code, methods, stacks);
        try {
            for (long next = anchor; part(next, "sp") != 0; next = addUpToNativeCode(thread, frame, words, code)) {
                long sp = part(next, "sp");
                long pc = part(next, "pc");
                frame.moveTo(sp, part(next, "fp"), pc == 0 ? words.word(sp - Long.BYTES) : pc);
            }
        } catch (TornReadException | UnknownJvmException e) {
            words.addUnknownFrom(frame.start(), stacks);
        }
    }

    /** Adds frames up to the next call from native code. Returns the anchor of the Java frames below that code. */
    private long addUpToNativeCode(long thread, FrameCursor frame, StackWords words, CodeCache code) {
        while (!code.isCallStub(frame.pc())) {
            CodeSite site = code.isInterpreter(frame.pc()) ? null : frame.site();
            if (site instanceof CodeSite.Upcall upcall) {
                return frame.sp() + upcall.anchorAt();
            } else if (site instanceof CodeSite.Frameless
                    || (site instanceof CodeSite.Compiled
                            && frame.call().isIn(VirtualThreads.CONTINUATION, "enterSpecial"))) {
                leaveContinuation(frame, words, code);
            } else {
                HeapReader.check(frame.addAndStep(words.end()), frame.sp());
            }
        }
        long wrapper =
                words.word(frame.fp() + (long) Long.BYTES * tables.constant("frame::entry_frame_call_wrapper_offset"));
        HeapReader.check(words.word(wrapper) == thread, wrapper);
        addHandles(words.word(wrapper + SAVED_HANDLES));
        return wrapper + tables.field("JavaCallWrapper::_anchor");
    }

    /** Not every JDK says where a continuation was entered, so this looks for the frame that entered it. */
    private void leaveContinuation(FrameCursor frame, StackWords words, CodeCache code) {
        for (long sp = frame.sp() + FrameCursor.LINK_BYTES;
                sp < frame.sp() + FARTHEST_CARRIER_FRAME;
                sp += Long.BYTES) {
            if (entersContinuation(new FrameCursor(words, code, methods, stacks), sp)) {
                if (mounted != 0) {
                    endVirtualThread(mounted);
                    mounted = 0;
                }
                frame.moveTo(sp);
                return;
            }
        }
        throw new TornReadException(frame.sp());
    }

    private static boolean entersContinuation(FrameCursor trial, long sp) {
        try {
            trial.moveTo(sp);
            return trial.call().isIn(VirtualThreads.CONTINUATION, "run");
        } catch (TornReadException noFrame) {
            return false;
        }
    }

    private void endVirtualThread(long thread) {
        if (virtual != null) {
            virtual.forEachChunk(thread, this::addChunk);
        }
        stacks.endThread(thread);
    }

    private void addChunk(VirtualThreads.Chunk chunk) {
        if (code == null) {
            chunk.words().addUnknownFrom(chunk.sp() - FrameCursor.LINK_BYTES, stacks);
            return;
        }
        var frame = new FrameCursor(chunk.words(), code, methods, stacks);
        try {
            frame.moveTo(chunk.sp());
            boolean more = true;
            while (more) {
                more = frame.addAndStep(chunk.bottom());
            }
        } catch (TornReadException | UnknownJvmException e) {
            chunk.words().addUnknownFrom(frame.start(), stacks);
        }
    }

    /** Adds JNI local references, which belong to the native method whose frame is added next. */
    private void addHandles(long block) {
        threads.forEachHandle(block, address -> stacks.addRoot(Root.Kind.JNI_LOCAL, address, stacks.depth()));
    }

    private long part(long anchor, String register) {
        return memory.word(anchor + tables.field("JavaFrameAnchor::_last_Java_" + register));
    }
}
