package org.heapspy.recording;

import java.util.ArrayList;
import java.util.List;
import org.heapspy.model.FieldKind;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.TeachingAids;
import org.heapspy.wire.GarbledException;

/** The fields that follow a simulator's objects. Earlier recordings end before them. */
final class TeachingCodec {
    private TeachingCodec() {}

    static void write(TeachingAids aids, FieldWriter out) {
        out.choice(aids.trace()).flag(aids.hidesGarbage()).flag(aids.isSource()).number(aids.addressOrigin());
        out.list(
                aids.parts(), part -> out.text(part.name()).number(part.start()).number(part.bytes()));
        out.list(aids.freeLists(), list -> out.text(list.name()).list(list.holes(), out::number));
        out.list(aids.writes(), write -> out.number(write.owner()).number(write.position()));
    }

    static TeachingAids read(FieldReader in) throws GarbledException {
        return new TeachingAids(
                in.choice(TeachingAids.Trace.class),
                in.flag(),
                in.flag(),
                in.number(),
                in.list(() -> new TeachingAids.Part(in.text(), in.number(), ObjectCodec.size(in))),
                in.list(() -> new TeachingAids.FreeList(in.text(), in.list(in::number))),
                in.list(() -> new TeachingAids.Write(in.number(), (int) in.number())));
    }

    static void writePlan(ObjectTable.Schema schema, FieldWriter out) {
        schema.shapes().stream()
                .flatMap(shape -> shape.fields().stream())
                .forEach(field -> out.choice(field.kind()).number(field.firstTarget()));
        ObjectCodec.writeRoots(schema.firstRoots(), out);
    }

    /** Completes a schema that has only the names of its fields. */
    static ObjectTable.Schema readPlan(ObjectTable.Schema named, FieldReader in) throws GarbledException {
        List<ObjectTable.Shape> shapes = new ArrayList<>();
        for (ObjectTable.Shape shape : named.shapes()) {
            List<ObjectTable.Field> fields = new ArrayList<>();
            for (ObjectTable.Field field : shape.fields()) {
                fields.add(new ObjectTable.Field(field.name(), in.choice(FieldKind.class), (int) in.number()));
            }
            shapes.add(new ObjectTable.Shape(shape.className(), shape.name(), fields));
        }
        return new ObjectTable.Schema(shapes, named.extents(), ObjectCodec.readRoots(in));
    }
}
