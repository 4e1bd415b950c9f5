package org.heapspy.wire;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.heapspy.model.ChangedTiles;
import org.heapspy.model.DataType;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Limits;
import org.heapspy.model.SpaceLayout;
import org.jspecify.annotations.Nullable;

/** Decodes the commands after the handshake. It tracks the layouts, since only they give a stream's value width. */
public final class CommandReader {
    private final MessageInput in;
    private final int maxMessageBytes;
    private final Map<Integer, SpaceLayout> spaces = new HashMap<>();
    private final Map<List<Integer>, StreamDiffer> differs = new HashMap<>();
    private final Map<Integer, byte[]> controls = new HashMap<>();
    private final ChangedTiles changes = new ChangedTiles();
    private final int[] block = new int[ChangedTiles.BLOCK];
    private final ObjectItems objects = new ObjectItems();
    private boolean entered;

    public CommandReader(MessageInput in, List<SpaceLayout> layouts, int maxMessageBytes) {
        this.in = in;
        this.maxMessageBytes = maxMessageBytes;
        layouts.forEach(layout -> spaces.put(layout.id(), layout));
    }

    /** The next command, or null if the input ends between messages. After a fault, goes on at the next message. */
    public @Nullable Command next() throws IOException {
        while (true) {
            if (!entered) {
                if (!in.nextMessage(maxMessageBytes)) {
                    return null;
                }
                expect(Wire.MESSAGE_START, "start");
            }
            entered = false;
            int tag = in.u8();
            if (tag != Wire.END_OF_COMMANDS) {
                Command command = body(tag);
                entered = true;
                return command;
            }
            expect(Wire.MESSAGE_END, "end");
        }
    }

    /** Skips to the next message that starts with a signal or an event, which need no layouts to be understood. */
    public static @Nullable Command nextSignal(MessageInput in) throws IOException {
        var reader = new CommandReader(in, List.of(), Limits.MESSAGE_BYTES);
        while (in.nextMessage(Limits.MESSAGE_BYTES)) {
            reader.expect(Wire.MESSAGE_START, "start");
            int tag = in.u8();
            if (tag == Wire.EVENT || (tag != Wire.END_OF_COMMANDS && tag < Wire.VALUES)) {
                return reader.body(tag);
            }
        }
        return null;
    }

    private Command body(int tag) throws IOException {
        if (tag <= Command.Signal.values().length) {
            return Command.Signal.values()[tag - 1];
        }
        return switch (tag) {
            case Wire.VALUES -> values();
            case Wire.EVENT -> new Command.Event(in.u8(), in.i32(), in.i32());
            case Wire.CONTROL -> control();
            case Wire.FILTERS -> filters();
            case Wire.EVENT_COUNTS -> new Command.EventCounts(in.numbers(DataType.INT, Limits.EVENTS, "event counts"));
            case Wire.SUMMARY ->
                new Command.Summary(
                        in.u8(), in.u8(), in.numbers(DataType.INT, Limits.SUMMARY_VALUES, "values in a summary"));
            case Wire.SPACE_INFO -> new Command.SpaceInfo(in.u8(), in.text());
            case Wire.SPACE -> {
                SpaceLayout layout = LayoutCodec.read(in);
                spaces.put(layout.id(), layout);
                yield new Command.NewSpace(layout);
            }
            case Wire.EXTEND -> new Command.Extend(in.bool(), in.bool());
            case Wire.OBJECTS -> objects.read(in);
            case Wire.FAULT -> new Command.Fault(in.text(), in.i64());
            default -> throw new GarbledException("the unknown command " + tag);
        };
    }

    private Command values() throws IOException {
        int spaceId = in.u8();
        int streamId = in.u8();
        SpaceLayout space = spaces.get(spaceId);
        if (space == null || space.positionOf(streamId) < 0) {
            throw new GarbledException(
                    "values for stream " + streamId + " of space " + spaceId + ", which was never described");
        }
        DataType type = space.streams().get(space.positionOf(streamId)).type();
        return new Command.Values(
                spaceId,
                streamId,
                type,
                differs.computeIfAbsent(
                                List.of(spaceId, streamId, type.bytes()), key -> new StreamDiffer(type, changes, block))
                        .read(in));
    }

    private Command control() throws IOException {
        int spaceId = in.u8();
        byte[] control = in.bytes(controls.getOrDefault(spaceId, new byte[0]), Limits.TILES, "control bytes");
        controls.put(spaceId, control);
        return new Command.ControlBytes(spaceId, control);
    }

    private Command filters() throws IOException {
        List<EventFilter> filters = new ArrayList<>();
        for (int left = GarbledException.checkCount(in.i16(), Limits.EVENTS, "filters"); left > 0; left--) {
            try {
                filters.add(new EventFilter(in.bool(), in.i32(), in.bool(), in.i32()));
            } catch (IllegalArgumentException e) {
                throw new GarbledException("an event filter that is out of range");
            }
        }
        return new Command.Filters(filters);
    }

    private void expect(int mark, String which) throws IOException {
        if (in.i32() != mark) {
            throw new GarbledException("a message without its " + which + " mark");
        }
    }
}
