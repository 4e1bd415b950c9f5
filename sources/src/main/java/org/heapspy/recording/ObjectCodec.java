package org.heapspy.recording;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Extent;
import org.heapspy.model.Limits;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.Root;
import org.heapspy.model.TeachingAids;
import org.heapspy.wire.GarbledException;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of a simulator's objects: the rows that differ from those of the frame before, and the rest
 * whole.
 */
final class ObjectCodec {
    private ObjectCodec() {}

    static void write(ObjectTable table, @Nullable ObjectTable before, FieldWriter out) {
        CollectorState state = table.collector().orElseThrow();
        boolean continues = before != null
                && before.schema().equals(table.schema())
                && before.collector().orElseThrow().code().equals(state.code());
        out.flag(continues);
        if (!continues) {
            out.list(
                    table.schema().shapes(),
                    shape -> out.text(shape.className())
                            .text(shape.name())
                            .list(shape.fields(), field -> out.text(field.name())));
            out.list(
                    table.schema().extents(),
                    extent -> out.number(extent.spaceId())
                            .number(extent.firstTile())
                            .number(extent.start())
                            .number(extent.bytes())
                            .number(extent.tileBytes()));
            out.list(state.code(), out::text);
        }
        writeRows(table, continues ? before : null, out);
        writeRoots(table.variables(), out);
        out.list(
                state.areas(),
                area -> out.text(area.name())
                        .number(area.start())
                        .number(area.bytes())
                        .number(area.expectedBytes()));
        out.list(state.pointers(), pointer -> out.text(pointer.name()).number(pointer.address()));
        out.list(
                state.ranges(),
                range -> out.choice(range.kind()).number(range.start()).number(range.bytes()));
        out.list(
                state.worklists(),
                list -> out.text(list.name()).list(list.items(), out::text).number(list.size()));
        out.number(state.codeLine()).number(state.scriptLine()).choice(state.prompt());
        TeachingCodec.write(state.aids(), out);
        if (!continues) {
            TeachingCodec.writePlan(table.schema(), out);
        }
    }

    static ObjectTable read(FieldReader in, @Nullable ObjectTable last) throws GarbledException {
        boolean continues = in.flag();
        ObjectTable before = continues ? last : null;
        if (continues && before == null) {
            throw new GarbledException("a change to objects that were never described");
        }
        ObjectTable.Schema schema = before != null
                ? before.schema()
                : new ObjectTable.Schema(
                        in.list(() -> new ObjectTable.Shape(
                                in.text(), in.text(), in.list(() -> ObjectTable.Field.strong(in.text())))),
                        in.list(() -> new Extent(
                                (int) in.number(),
                                in.count(Limits.TILES, "as a tile"),
                                in.number(),
                                size(in),
                                Math.max(1, size(in)))),
                        List.of());
        List<String> code = before != null ? before.collector().orElseThrow().code() : in.list(in::text);
        int[] rows = readRows(in, before == null ? new int[0] : before.rows());
        List<ObjectTable.Variable> variables = readRoots(in);
        var state = new CollectorState(
                in.list(() -> new CollectorState.Area(in.text(), in.number(), size(in), size(in))),
                in.list(() -> new CollectorState.Pointer(in.text(), in.number())),
                in.list(() ->
                        new CollectorState.Range(in.choice(CollectorState.Range.Kind.class), in.number(), size(in))),
                in.list(() -> new CollectorState.Worklist(in.text(), in.list(in::text), (int) in.number())),
                code,
                (int) in.number(),
                (int) in.number(),
                in.choice(CollectorState.Prompt.class),
                in.hasMore() ? TeachingCodec.read(in) : TeachingAids.NONE);
        if (before == null && in.hasMore()) {
            schema = TeachingCodec.readPlan(schema, in);
        }
        try {
            return new ObjectTable(schema, rows, variables, state);
        } catch (IllegalArgumentException e) {
            throw new GarbledException(String.valueOf(e.getMessage()));
        }
    }

    static void writeRoots(List<ObjectTable.Variable> roots, FieldWriter out) {
        out.list(roots, root -> out.choice(root.kind()).text(root.name()).number(root.identity()));
    }

    static List<ObjectTable.Variable> readRoots(FieldReader in) throws GarbledException {
        return in.list(() -> new ObjectTable.Variable(in.choice(Root.Kind.class), in.text(), (int) in.number()));
    }

    /** Writes runs of ints. Each run is a count of old ints to skip, a count to keep, and a list of new ints. */
    private static void writeRows(ObjectTable table, @Nullable ObjectTable before, FieldWriter out) {
        out.number(table.rows().length);
        ObjectTable old = requireNonNullElse(before, table);
        ObjectDiff.forEachStep(
                table.size(),
                table::address,
                before == null ? 0 : old.size(),
                old::address,
                (object, theirs) -> Arrays.equals(
                        table.rows(),
                        table.rowStart(object),
                        table.rowStart(object + 1),
                        old.rows(),
                        old.rowStart(theirs),
                        old.rowStart(theirs + 1)),
                step -> {
                    out.number(old.rowStart(step.keptFrom()) - old.rowStart(step.skippedFrom()))
                            .number(old.rowStart(step.keptTo()) - old.rowStart(step.keptFrom()))
                            .number(table.rowStart(step.newTo()) - table.rowStart(step.newFrom()));
                    for (int at = table.rowStart(step.newFrom()); at < table.rowStart(step.newTo()); at++) {
                        out.number(table.rows()[at]);
                    }
                });
    }

    private static int[] readRows(FieldReader in, int[] before) throws GarbledException {
        int[] rows = new int[in.count(before.length + in.remaining(), "numbers for objects")];
        for (int at = 0, taken = 0; at < rows.length; ) {
            taken += in.count(before.length - taken, "numbers to pass over");
            int kept = in.count(Math.min(before.length - taken, rows.length - at), "numbers to keep");
            System.arraycopy(before, taken, rows, at, kept);
            taken += kept;
            at += kept;
            for (int left = in.count(rows.length - at, "new numbers"); left > 0; left--) {
                rows[at++] = (int) in.number();
            }
        }
        return rows;
    }

    static int size(FieldReader in) throws GarbledException {
        return in.count(Integer.MAX_VALUE, "as a size");
    }
}
