package org.heapspy.recording;

import java.util.List;
import org.heapspy.model.OldObjects;
import org.heapspy.wire.GarbledException;

/** The stored form of a flight recording's samples of old objects. */
final class OldObjectsCodec {
    private OldObjectsCodec() {}

    static void write(OldObjects old, FieldWriter out) {
        out.number(old.process()).number(old.micros()).number(old.oldCollectionMicros());
        old.floors().forEach(out::number);
        out.list(
                old.samples(),
                sample -> out.text(sample.className())
                        .number(sample.allocatedMicros())
                        .list(sample.stack(), out::text)
                        .list(
                                sample.path(),
                                link -> out.text(link.className())
                                        .text(link.field())
                                        .flag(link.isStatic()))
                        .choice(sample.root()));
    }

    static OldObjects read(FieldReader in) throws GarbledException {
        return new OldObjects(
                in.count(Integer.MAX_VALUE, "as a process"),
                in.number(),
                in.number(),
                List.of(in.number(), in.number(), in.number(), in.number()),
                in.list(() -> new OldObjects.Sample(
                        in.text(),
                        in.number(),
                        in.list(in::text),
                        in.list(() -> new OldObjects.Link(in.text(), in.text(), in.flag())),
                        in.choice(OldObjects.Root.class))));
    }
}
