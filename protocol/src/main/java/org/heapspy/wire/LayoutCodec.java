package org.heapspy.wire;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.heapspy.model.DataType;
import org.heapspy.model.Limits;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamLayout;
import org.heapspy.model.TileNames;

/** The wire form of a space's description. */
public final class LayoutCodec {
    private LayoutCodec() {}

    public static SpaceLayout read(MessageInput in) throws IOException {
        int id = GarbledException.checkCount(in.i16(), Limits.SPACES - 1, "as a space's id");
        String name = in.text();
        String driverName = in.text();
        String tileTitle = in.text();
        String blockInfo = in.text();
        int tiles = GarbledException.checkCount(in.i32(), Limits.TILES, "tiles in a space");
        String unusedLabel = in.text();
        boolean main = in.bool();
        List<StreamLayout> streams = new ArrayList<>();
        for (int left = GarbledException.checkCount(in.i16(), Limits.STREAMS, "streams in a space"); left > 0; left--) {
            streams.add(readStream(in));
        }
        return new SpaceLayout(
                id, name, driverName, tileTitle, blockInfo, unusedLabel, main, streams, new TileNames(in.texts(tiles)));
    }

    public static void write(MessageOutput out, SpaceLayout space) {
        out.i16(space.id());
        out.text(space.name());
        out.text(space.driverName());
        out.text(space.tileTitle());
        out.text(space.blockInfo());
        out.i32(space.tiles());
        out.text(space.unusedLabel());
        out.bool(space.main());
        out.i16(space.streams().size());
        space.streams().forEach(stream -> writeStream(out, stream));
        out.raw(space.tileNames().packed());
    }

    private static StreamLayout readStream(MessageInput in) throws IOException {
        return new StreamLayout(
                in.u8(),
                in.choice(DataType.values(), "data type"),
                in.text(),
                in.i32(),
                in.i32(),
                in.i32(),
                in.i32(),
                in.text(),
                in.text(),
                in.choice(Presentation.values(), "presentation"),
                in.choice(PaintStyle.values(), "paint style"),
                in.u8(),
                (in.u8() << 16) | (in.u8() << 8) | in.u8(),
                readTexts(in, in.u8()));
    }

    private static void writeStream(MessageOutput out, StreamLayout stream) {
        out.u8(stream.id());
        out.u8(stream.type().ordinal());
        out.text(stream.name());
        out.i32(stream.min());
        out.i32(stream.max());
        out.i32(stream.zero());
        out.i32(stream.defaultValue());
        out.text(stream.prefix());
        out.text(stream.suffix());
        out.u8(stream.presentation().ordinal());
        out.u8(stream.paintStyle().ordinal());
        out.u8(stream.maxStream());
        out.u8(stream.rgb() >> 16);
        out.u8(stream.rgb() >> 8);
        out.u8(stream.rgb());
        out.u8(stream.enumNames().size());
        stream.enumNames().forEach(out::text);
    }

    static List<String> readTexts(MessageInput in, int count) throws IOException {
        List<String> texts = new ArrayList<>();
        while (texts.size() < count) {
            texts.add(in.text());
        }
        return texts;
    }
}
