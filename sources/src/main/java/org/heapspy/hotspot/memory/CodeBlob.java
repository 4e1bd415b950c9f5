package org.heapspy.hotspot.memory;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.heapspy.hotspot.memory.CodeSite.Scope;
import org.heapspy.hotspot.memory.CodeSite.Slot;

/** Reads the oop maps and the debug information of one piece of generated code. */
final class CodeBlob {
    private static final int MOST_ENTRIES = 1 << 17;
    private static final int MOST_SCOPES = 1000;

    // The kinds of value in debug information.
    private static final int LOCATION = 0;
    private static final int INT = 1;
    private static final int CONSTANT_REFERENCE = 2;
    private static final int LONG = 3;
    private static final int DOUBLE = 4;
    private static final int ELIMINATED_OBJECT = 6;

    private final VmTables tables;
    private final Memory memory;
    private final VmMethods methods;
    private final long blob;

    /** From JDK 23 a blob has offsets where it had addresses, and keeps its debug information elsewhere. */
    private final boolean split;

    private record OopMap(Set<Slot> references, Map<Integer, Integer> savedIn) {}

    CodeBlob(VmTables tables, Memory memory, VmMethods methods, long blob) {
        this.tables = tables;
        this.memory = memory;
        this.methods = methods;
        this.blob = blob;
        split = tables.has("nmethod::_immutable_data");
    }

    CodeSite siteAt(long pc) {
        String name = memory.text(word("CodeBlob::_name"));
        long frameBytes = (long) Long.BYTES * i4("CodeBlob::_frame_size");
        long offset = pc - (split ? blob + i4("CodeBlob::_code_offset") : word("CodeBlob::_code_begin"));
        if (name.equals("nmethod")) {
            return pc == handler("deopt") || pc == handler("deopt_mh")
                    ? new CodeSite.Deoptimized(i4("nmethod::_orig_pc_offset"))
                    : compiledAt(offset, frameBytes);
        } else if (name.equals("native nmethod")) {
            VmMethods.Call call = methods.call(word("nmethod::_method", "CompiledMethod::_method"), 0);
            return new CodeSite.Compiled(
                    frameBytes,
                    List.of(new Scope(call, List.of(), List.of())),
                    List.copyOf(oopMapAt(offset).references));
        } else if (name.startsWith("upcall_stub")) {
            return new CodeSite.Upcall(
                    i4("UpcallStub::_frame_data_offset") + tables.field("UpcallStub::FrameData::jfa"));
        }
        return frameBytes > 0 ? new CodeSite.Stub(frameBytes, oopMapAt(offset).savedIn) : new CodeSite.Frameless();
    }

    private long handler(String kind) {
        return split
                ? blob + i4("nmethod::_" + kind + "_handler_offset")
                : word("CompiledMethod::_" + kind + "_handler_begin");
    }

    /** The oop map at a code offset, or an empty one if there is none. */
    private OopMap oopMapAt(long offset) {
        var map = new OopMap(new LinkedHashSet<>(), new HashMap<>());
        long set = word("CodeBlob::_oop_maps");
        long pairs = set + tables.size("ImmutableOopMapSet");
        long end = set == 0 ? pairs : pairs + tables.size("ImmutableOopMapPair") * count(set, "ImmutableOopMapSet");
        long pair = rowAt(offset, "ImmutableOopMapPair", pairs, end);
        if (pair == 0) {
            return map;
        }
        long start = end + memory.i4(pair + tables.field("ImmutableOopMapPair::_oopmap_offset"));
        var values = new CompressedInts(tables, memory, start + tables.size("ImmutableOopMap"));
        for (int left = count(start, "ImmutableOopMap"); left > 0; left--) {
            int value = values.next();
            int type = value & tables.constant("OopMapValue::type_mask_in_place");
            int place = value >>> tables.constant("OopMapValue::register_shift");
            if (type == tables.constant("OopMapValue::callee_saved_value")) {
                map.savedIn.put(values.next(), place);
            } else if (type == tables.constant("OopMapValue::derived_oop_value")) {
                // Skip a derived pointer: its base object has an entry of its own.
                values.skip(1);
            } else {
                map.references.add(new Slot(place, type == tables.constant("OopMapValue::narrowoop_value")));
            }
        }
        return map;
    }

    private CodeSite compiledAt(long offset, long frameBytes) {
        long base = split ? word("nmethod::_immutable_data") : blob;
        long data = split ? base + i4("nmethod::_scopes_data_offset") : word("CompiledMethod::_scopes_data_begin");
        long description = rowAt(
                offset,
                "PcDesc",
                base + i4("nmethod::_scopes_pcs_offset"),
                split ? data : base + i4("nmethod::_dependencies_offset"));
        HeapReader.check(description != 0, blob);
        Set<Slot> references = oopMapAt(offset).references;
        Set<Slot> unnamed = new LinkedHashSet<>(references);
        List<Scope> scopes = new ArrayList<>();
        for (int at = memory.i4(description + tables.field("PcDesc::_scope_decode_offset")); at != 0; ) {
            HeapReader.check(scopes.size() < MOST_SCOPES, blob);
            var header = new CompressedInts(tables, memory, data + at);
            at = header.next();
            long method = entry(metadata(), header.next());
            var scope = new Scope(
                    methods.call(method, header.next() + tables.constant("InvocationEntryBci")),
                    new ArrayList<>(),
                    new ArrayList<>());
            for (int values : new int[] {header.next(), header.next()}) {
                if (values != 0) {
                    addValues(new CompressedInts(tables, memory, data + values), scope);
                }
            }
            scope.slots().retainAll(references);
            scope.slots().forEach(unnamed::remove);
            scopes.add(scope);
        }
        HeapReader.check(!scopes.isEmpty(), blob);
        return new CodeSite.Compiled(frameBytes, scopes, List.copyOf(unnamed));
    }

    /** Adds the references among a scope's local variables or operands. */
    private void addValues(CompressedInts values, Scope scope) {
        for (int left = Math.min(MOST_ENTRIES, values.next()); left > 0; left--) {
            switch (values.next()) {
                case LOCATION -> addLocation(values.next(), scope);
                case CONSTANT_REFERENCE -> addConstant(values.next(), scope);
                case INT, ELIMINATED_OBJECT -> values.skip(1);
                case LONG, DOUBLE -> values.skip(2);
                default -> {
                    return;
                }
            }
        }
    }

    /** Skips a constant that was read after the freeze, as for a parked virtual thread: its object may have moved. */
    private void addConstant(int index, Scope scope) {
        long object = entry(constants(), index);
        if (memory.isFrozenAt(constants() + Long.BYTES * (index - 1L))) {
            scope.constants().add(object);
        }
    }

    private void addLocation(int location, Scope scope) {
        int type = location & tables.constant("Location::TYPE_MASK");
        boolean narrow = type == tables.constant("Location::narrowoop");
        if (narrow || type == tables.constant("Location::oop")) {
            boolean onStack = (location & tables.constant("Location::WHERE_MASK")) == 0;
            int place = location >>> tables.constant("Location::OFFSET_SHIFT");
            scope.slots().add(new Slot(place + (onStack ? CodeCache.firstStackPlace(tables, memory) : 0), narrow));
        }
    }

    private long constants() {
        return blob + i4("nmethod::_oops_offset", "CodeBlob::_data_offset");
    }

    private long metadata() {
        if (tables.has("CodeBlob::_mutable_data")) {
            return word("CodeBlob::_mutable_data") + i4("CodeBlob::_relocation_size");
        }
        long offsetAt = blob + tables.field("nmethod::_metadata_offset");
        return split ? constants() + memory.u2(offsetAt) : blob + memory.i4(offsetAt);
    }

    /** Index 0 stands for null. */
    private long entry(long table, int index) {
        return index == 0 ? 0 : memory.word(table + Long.BYTES * (index - 1L));
    }

    /** Finds the row for a code offset in a table sorted by offset. Returns the row's address, or 0. */
    private long rowAt(long offset, String type, long start, long end) {
        long size = tables.size(type);
        for (long low = 0, high = (end - start) / size; low < high; ) {
            long middle = (low + high) / 2;
            int found = memory.i4(start + size * middle + tables.field(type + "::_pc_offset"));
            if (found == offset) {
                return start + size * middle;
            } else if (found < offset) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return 0;
    }

    private int count(long address, String type) {
        int count = memory.i4(address + tables.field(type + "::_count"));
        HeapReader.check(count >= 0 && count < MOST_ENTRIES, address);
        return count;
    }

    private long word(String... field) {
        return memory.word(blob + tables.field(field));
    }

    private int i4(String... field) {
        return memory.i4(blob + tables.field(field));
    }
}
