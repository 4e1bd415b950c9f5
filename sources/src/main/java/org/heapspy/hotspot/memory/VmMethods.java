package org.heapspy.hotspot.memory;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.heapspy.column.LongMap;
import org.heapspy.model.Readings;
import org.heapspy.model.StackFrame;

/** The methods and positions of stack frames. Each is read once, before the JVM resumes and can unload its class. */
final class VmMethods {
    private static final int MOST_LINES = 1 << 20;

    /** In a line number table, this byte precedes a pair of deltas that are too large to share one byte. */
    private static final int LARGE_STEPS = 0xff;

    /**
     * One place in a method.
     *
     * @param index among {@link #frames}
     * @param mirror the {@code java.lang.Class} that the call keeps from being unloaded, or 0 if the class is never
     *     unloaded
     */
    record Call(int index, StackFrame frame, long mirror) {
        boolean isIn(String className, String method) {
            return frame.method().equals(method) && frame.className().equals(className);
        }
    }

    /** A call in the interpreter, with its number of local variables and a bit for each that is certainly a reference. */
    record Interpreted(Call call, int locals, long references) {}

    private final FrozenMemory jvm;
    private final VmTables tables;
    private final Memory memory;
    private final FieldTables symbols;
    private final List<StackFrame> frames = new ArrayList<>();
    private final Map<List<Long>, Call> calls = new HashMap<>();
    private final List<Interpreted> interpreted = new ArrayList<>();
    private final LongMap interpretedByPointer = new LongMap();

    VmMethods(FrozenMemory jvm) {
        this.jvm = jvm;
        tables = jvm.tables;
        memory = jvm.memory;
        symbols = new FieldTables(tables, memory);
    }

    List<StackFrame> frames() {
        return frames;
    }

    Call call(long method, int bytecodeIndex) {
        return calls.computeIfAbsent(List.of(method, (long) bytecodeIndex), key -> read(method, bytecodeIndex));
    }

    /** {@code pointer} is the address of the current instruction, which may be 0 in a native method. */
    Interpreted interpreted(long method, long pointer) {
        long key = pointer == 0 ? method : pointer;
        if (interpretedByPointer.get(key) == LongMap.ABSENT) {
            interpreted.add(readInterpreted(method, pointer));
            interpretedByPointer.put(key, interpreted.size() - 1);
        }
        return interpreted.get((int) interpretedByPointer.get(key));
    }

    private Call read(long method, int bytecodeIndex) {
        long body = bodyOf(method);
        long pool = memory.word(body + tables.field("ConstMethod::_constants"));
        long klass = memory.word(pool + tables.field("ConstantPool::_pool_holder"));
        HeapReader.check(jvm.classes.loaded.containsKey(klass), method);
        var frame = new StackFrame(
                jvm.classes.nameOf(klass),
                symbol(body, u2(body, "_name_index")),
                symbol(body, memory.u2(pool + tables.field("ConstantPool::_source_file_name_index"))),
                lineOf(body, Math.max(0, bytecodeIndex)));
        long loader = jvm.classes.loaderOf(klass);
        boolean lasts = loader == 0
                || jvm.classes
                        .nameOf(jvm.headers.classOf(memory, loader))
                        .startsWith("jdk.internal.loader.ClassLoaders$");
        var call = new Call(frames.size(), frame, lasts ? 0 : jvm.classes.mirrorOf(klass));
        frames.add(frame);
        return call;
    }

    private Interpreted readInterpreted(long method, long pointer) {
        long body = bodyOf(method);
        int access = memory.u2(method + tables.field("Method::_access_flags"));
        long parameters =
                ReferenceLocals.ofParameters(symbol(body, u2(body, "_signature_index")), Modifier.isStatic(access));
        if (Modifier.isNative(access)) {
            return new Interpreted(call(method, 0), u2(body, "_size_of_parameters"), parameters);
        }
        byte[] code = memory.bytes(codeOf(body), u2(body, "_code_size"));
        long at = pointer - codeOf(body);
        HeapReader.check(at >= 0 && at < code.length, pointer);
        return new Interpreted(
                call(method, (int) at),
                u2(body, "_max_locals"),
                ReferenceLocals.of(code, handlersOf(body), parameters)[(int) at]);
    }

    private long lineOf(long body, int bytecodeIndex) {
        long nearestLine = Readings.UNKNOWN;
        if (has(body, "linenumber_table")) {
            var table = new CompressedInts(tables, memory, codeOf(body) + u2(body, "_code_size"));
            int nearest = 0;
            int start = 0;
            int line = 0;
            for (int steps = table.nextByte(), rows = 0; steps != 0; steps = table.nextByte()) {
                HeapReader.check(rows++ < MOST_LINES, body);
                start += steps == LARGE_STEPS ? table.nextSigned() : steps >> 3;
                line += steps == LARGE_STEPS ? table.nextSigned() : steps & 7;
                if (start == bytecodeIndex) {
                    return line;
                } else if (start < bytecodeIndex && start >= nearest) {
                    nearest = start;
                    nearestLine = line;
                }
            }
        }
        return nearestLine;
    }

    /** A method's optional tables are laid out backwards from its end, and each ends in its length. */
    private List<ReferenceLocals.Handler> handlersOf(long body) {
        long annotations = Stream.of("method", "parameter", "type", "default")
                .filter(kind -> has(body, kind + "_annotations"))
                .count();
        long end = body + Long.BYTES * (memory.i4(body + tables.field("ConstMethod::_constMethod_size")) - annotations);
        end -= has(body, "generic_signature") ? 2 : 0;
        end -= has(body, "method_parameters") ? 2 + 4 * memory.u2(end - 2) : 0;
        end -= has(body, "checked_exceptions") ? 2 + 2 * memory.u2(end - 2) : 0;
        List<ReferenceLocals.Handler> handlers = new ArrayList<>();
        for (int count = has(body, "exception_table") ? memory.u2(end - 2) : 0; count > 0; count--) {
            long row = end - 2 - 8L * count;
            handlers.add(new ReferenceLocals.Handler(memory.u2(row), memory.u2(row + 2), memory.u2(row + 4)));
        }
        return handlers;
    }

    private boolean has(long body, String table) {
        return (memory.u2(body + tables.field("ConstMethod::_flags._flags", "ConstMethod::_flags"))
                        & tables.constant("ConstMethodFlags::_misc_has_" + table, "ConstMethod::_has_" + table))
                != 0;
    }

    private String symbol(long body, int index) {
        long entries = memory.word(body + tables.field("ConstMethod::_constants")) + tables.size("ConstantPool");
        return index == 0 ? "" : symbols.symbol(memory.word(entries + (long) Long.BYTES * index));
    }

    private long bodyOf(long method) {
        return memory.word(method + tables.field("Method::_constMethod"));
    }

    private long codeOf(long body) {
        return body + tables.size("ConstMethod");
    }

    private int u2(long body, String field) {
        return memory.u2(body + tables.field("ConstMethod::" + field));
    }
}
