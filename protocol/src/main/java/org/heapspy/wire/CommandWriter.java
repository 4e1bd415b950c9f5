package org.heapspy.wire;

import java.util.Arrays;
import org.heapspy.model.DataType;
import org.heapspy.model.EventFilter;

/** Encodes commands, each in a message of its own as the original GCspy does. */
public final class CommandWriter {
    private CommandWriter() {}

    public static MessageOutput encode(Command command) {
        return append(new MessageOutput(), command);
    }

    public static MessageOutput append(MessageOutput out, Command command) {
        if (command instanceof Command.ListedObjects objects) {
            ObjectItems.write(objects.heap(), out);
        } else {
            int start = open(out);
            writeBody(out, command);
            close(out, start);
        }
        return out;
    }

    /** Starts a message of commands, and returns its offset. */
    static int open(MessageOutput out) {
        int start = out.open();
        out.i32(Wire.MESSAGE_START);
        return start;
    }

    static void close(MessageOutput out, int start) {
        out.u8(Wire.END_OF_COMMANDS);
        out.i32(Wire.MESSAGE_END);
        out.close(start);
    }

    private static void writeBody(MessageOutput out, Command command) {
        if (command instanceof Command.Signal signal) {
            out.u8(signal.ordinal() + 1);
        } else if (command instanceof Command.Values values) {
            writeBytes(out, Wire.VALUES, values.space(), values.stream());
            out.numbers(values.type(), values.tiles().array());
        } else if (command instanceof Command.Event event) {
            writeBytes(out, Wire.EVENT, event.event());
            out.i32(event.elapsedMs());
            out.i32(event.compensationMs());
        } else if (command instanceof Command.ControlBytes control) {
            writeBytes(out, Wire.CONTROL, control.space());
            out.i32(control.control().length);
            out.raw(control.control());
        } else if (command instanceof Command.Filters filters) {
            out.u8(Wire.FILTERS);
            out.i16(filters.filters().size());
            for (EventFilter filter : filters.filters()) {
                out.bool(filter.enabled());
                out.i32(filter.delayMs());
                out.bool(filter.pause());
                out.i32(filter.period());
            }
        } else if (command instanceof Command.EventCounts counts) {
            out.u8(Wire.EVENT_COUNTS);
            out.numbers(DataType.INT, counts.counts());
        } else if (command instanceof Command.Summary summary) {
            writeBytes(out, Wire.SUMMARY, summary.space(), summary.stream());
            out.numbers(DataType.INT, summary.summary());
        } else if (command instanceof Command.SpaceInfo info) {
            writeBytes(out, Wire.SPACE_INFO, info.space());
            out.text(info.info());
        } else if (command instanceof Command.Extend extend) {
            out.u8(Wire.EXTEND);
            out.bool(extend.wantsObjects());
            out.bool(extend.pauses());
        } else if (command instanceof Command.Fault fault) {
            out.u8(Wire.FAULT);
            out.text(fault.message());
            out.i64(fault.address());
        } else {
            out.u8(Wire.SPACE);
            LayoutCodec.write(out, ((Command.NewSpace) command).layout());
        }
    }

    private static void writeBytes(MessageOutput out, int... bytes) {
        Arrays.stream(bytes).forEach(out::u8);
    }
}
