package org.heapspy.wire;

import java.io.IOException;
import org.heapspy.model.GcHeader;
import org.heapspy.model.Limits;
import org.heapspy.model.PointerKind;
import org.heapspy.model.Readings;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.RuntimeHeapBuilder;
import org.jspecify.annotations.Nullable;

/** The wire form of a safepoint's objects: a series of items, which may span several messages. */
final class ObjectItems {
    private static final int MESSAGE_BYTES = 1 << 20;

    /** The order is the protocol's. */
    private enum Item {
        TO_BE_CONTINUED,
        END,
        OBJECT,
        FIELD,
        ELEMENT,
        ROOT,
        ID,
        LABEL,
        COLOUR,
        FORWARD,
        REMEMBERED,
        YOUNG_SPACE,
        PROGRAM_RAN
    }

    private static final Item[] ITEMS = Item.values();
    private static final PointerKind[] KINDS = PointerKind.values();
    private static final GcHeader.Colour[] COLOURS = GcHeader.Colour.values();

    private final RuntimeHeapBuilder heap = new RuntimeHeapBuilder();

    /** Reads one command's items. */
    Command.ListedObjects read(MessageInput in) throws IOException {
        while (true) {
            switch (in.choice(ITEMS, "item in a list of objects")) {
                case TO_BE_CONTINUED -> {
                    return new Command.ListedObjects(false, null);
                }
                case END -> {
                    return new Command.ListedObjects(true, heap.build().orElse(null));
                }
                case OBJECT -> heap.object(in.i64(), in.i64(), heap.name(in.text()));
                case FIELD -> ofObject().field(heap.name(in.text()), kind(in), in.i64());
                case ELEMENT ->
                    ofObject()
                            .element(
                                    GarbledException.checkCount(in.i32(), Integer.MAX_VALUE, "as an index"),
                                    kind(in),
                                    in.i64());
                case ROOT -> heap.root(in.text(), kind(in), in.i64());
                case ID -> ofObject().id(in.i64());
                case LABEL -> ofObject().label(in.text());
                case COLOUR -> ofObject().colour(in.choice(COLOURS, "colour"));
                case FORWARD -> ofObject().forward(in.i64());
                case REMEMBERED -> heap.remember(in.i64());
                case YOUNG_SPACE -> heap.youngSpace(in.u8());
                case PROGRAM_RAN -> heap.trait(RuntimeHeap.Trait.PROGRAM_RAN);
            }
        }
    }

    /** A null heap has exceeded a limit. */
    static void write(@Nullable RuntimeHeap heap, MessageOutput out) {
        var writer = new Writer(out);
        if (heap == null) {
            // The protocol has no item for this, so send an element whose index exceeds the reader's limit.
            writer.item(Item.OBJECT).i64(0);
            out.i64(0);
            out.text("");
            writer.item(Item.ELEMENT).i32(Limits.RUNTIME_POINTERS);
            writer.pointer(PointerKind.STRONG, 0);
            writer.close(Item.END);
            return;
        }
        for (RuntimeHeap.RootPointer root : heap.roots()) {
            writer.item(Item.ROOT).text(root.name());
            writer.pointer(root.kind(), root.target());
        }
        for (int object = 0; object < heap.size(); object++) {
            writer.object(heap, object);
        }
        heap.notes()
                .youngSpaces()
                .forEach(space -> writer.item(Item.YOUNG_SPACE).u8(space));
        if (heap.has(RuntimeHeap.Trait.REMEMBERED_SET)) {
            writer.item(Item.REMEMBERED).i64(0);
        }
        if (heap.has(RuntimeHeap.Trait.PROGRAM_RAN)) {
            writer.item(Item.PROGRAM_RAN);
        }
        writer.close(Item.END);
    }

    private static PointerKind kind(MessageInput in) throws IOException {
        return in.choice(KINDS, "kind of pointer");
    }

    private RuntimeHeapBuilder ofObject() throws GarbledException {
        if (!heap.hasObject()) {
            throw new GarbledException("a pointer, an id, a colour or a forwarding address before any object");
        }
        return heap;
    }

    @SuppressWarnings("EnumOrdinal")
    private static final class Writer {
        private final MessageOutput out;
        private int start;

        Writer(MessageOutput out) {
            this.out = out;
            start = CommandWriter.open(out);
            out.u8(Wire.OBJECTS);
        }

        void object(RuntimeHeap heap, int object) {
            item(Item.OBJECT).i64(heap.address(object));
            out.i64(heap.bytes(object));
            out.text(heap.className(object));
            if (!heap.name(object).isEmpty()) {
                item(Item.LABEL).text(heap.name(object));
            } else if (heap.id(object) != Readings.UNKNOWN) {
                item(Item.ID).i64(heap.id(object));
            }
            GcHeader.Colour colour = heap.colour(object);
            if (colour != null) {
                item(Item.COLOUR).u8(colour.ordinal());
            }
            if (heap.forward(object) != 0) {
                item(Item.FORWARD).i64(heap.forward(object));
            }
            if (heap.isRemembered(object)) {
                item(Item.REMEMBERED).i64(heap.address(object));
            }
            for (int slot = heap.firstSlot(object); slot < heap.firstSlot(object + 1); slot++) {
                if (RuntimeHeap.isElement(heap.fieldCode(slot))) {
                    item(Item.ELEMENT).i32(RuntimeHeap.keyIn(heap.fieldCode(slot)));
                } else {
                    item(Item.FIELD).text(heap.fieldName(slot));
                }
                pointer(heap.kind(slot), heap.pointer(slot));
            }
        }

        void pointer(PointerKind kind, long target) {
            out.u8(kind.ordinal());
            out.i64(target);
        }

        MessageOutput item(Item item) {
            if (out.size() - start > MESSAGE_BYTES) {
                close(Item.TO_BE_CONTINUED);
                start = CommandWriter.open(out);
                out.u8(Wire.OBJECTS);
            }
            out.u8(item.ordinal());
            return out;
        }

        void close(Item last) {
            out.u8(last.ordinal());
            CommandWriter.close(out, start);
        }
    }
}
