package org.heapspy.server;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.heapspy.model.ControlBits;
import org.heapspy.model.Limits;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.TileNames;
import org.jspecify.annotations.Nullable;

/** Publishes a range of addresses as a space of tiles. It owns the streams that are constructed with it. */
public final class Driver {
    private final String name;
    private final int blockSize;
    private final List<Stream> streams = new ArrayList<>();
    private String tileTitle = "Block ";
    private String unusedLabel = "NOT USED";
    private boolean main;
    private boolean young;
    private int id;
    private long start;
    private byte[] control = new byte[0];
    private @Nullable String info;
    private @Nullable ServerInterpreter server;
    private @Nullable SpaceLayout layout;
    private @Nullable Space sent;

    /** A space from {@code start} up to {@code end}, in tiles of {@code blockSize} bytes. A client starts its history and its summary with the main space. */
    public Driver(String name, long start, long end, int blockSize, boolean mainSpace) {
        if (blockSize < 1) {
            throw new IllegalArgumentException("a tile holds at least one byte");
        }
        this.name = name;
        this.blockSize = blockSize;
        main = mainSpace;
        setRange(start, end);
    }

    /** Starts to describe a stream of this space. */
    public StreamBuilder newStream(String streamName) {
        return new StreamBuilder(this, streamName);
    }

    /** Sets the word before a tile's number, such as {@code "Card "}, and the text of an unused tile. Call it before the server starts. */
    public void setLabels(String tileTitle, String unusedLabel) {
        requireNotStarted("set the labels of " + name);
        this.tileTitle = tileTitle;
        this.unusedLabel = unusedLabel;
    }

    /** Marks this space as young: pointers into it from objects in other spaces must be in the remembered set. */
    public void setYoung(boolean isYoung) {
        young = isYoung;
    }

    /** Moves or resizes the space. If its tiles change, all are marked as used and reset to their default values. */
    public synchronized void setRange(long start, long end) {
        long tiles = (end - start + blockSize - 1) / blockSize;
        if (end - start < 0 || tiles < 0 || tiles > Limits.TILES) {
            throw new IllegalArgumentException("a space has from 0 to " + Limits.TILES + " tiles");
        }
        if (start != this.start || tiles != control.length) {
            this.start = start;
            control = new byte[(int) tiles];
            layout = null;
            sent = null;
            resetData();
        }
    }

    public int getTileCount() {
        return control.length;
    }

    public int getBlockSize() {
        return blockSize;
    }

    /** The tile that holds an address. Throws {@link IndexOutOfBoundsException} for an address outside the space. */
    public int getIndex(long address) {
        requireWithin(address);
        return (int) ((address - start) / blockSize);
    }

    /** The first address of a tile. */
    public long getAddress(int index) {
        return start + (long) index * blockSize;
    }

    /** The bytes from an address to the end of its tile. */
    public int spaceRemaining(long address) {
        return blockSize - Math.floorMod(address - start, blockSize);
    }

    /** Adds an object's bytes to a stream, each to the tile that it lies in. It must lie wholly in this space. */
    public void distribute(Stream stream, long address, int bytes) {
        requireWithin(address + Math.max(0, bytes - 1));
        stream.distribute(getIndex(address), spaceRemaining(address), blockSize, bytes);
    }

    /** Replaces the {@link ControlBits} of {@code count} tiles. */
    public void setControl(int bits, int start, int count) {
        Arrays.fill(control, start, start + count, (byte) bits);
    }

    /** Adds {@link ControlBits}, such as a separator or a link, to those that a tile has. */
    public void addControl(int bits, int index) {
        control[index] = (byte) (control[index] | bits);
    }

    /** Sets the text that clients show about this space from the next {@link #send} on. */
    public void setSpaceInfo(String info) {
        this.info = info;
    }

    /** Makes every tile used, and resets every stream. */
    public void resetData() {
        Arrays.fill(control, (byte) ControlBits.USED);
        streams.forEach(Stream::resetData);
    }

    /** Sends the info, the control bits and every stream with its summary, if a client wants this event. */
    public void send(int event) {
        if (isConnected(event)) {
            streams.forEach(stream -> stream.send(event, control.length));
            sent = sent().withControl(control.clone()).withInfo(info);
        }
    }

    void requireOwn(Stream stream) {
        if (!streams.contains(stream)) {
            throw new IllegalArgumentException(
                    "that stream belongs to another space. Use one that was made with the driver of " + name);
        }
    }

    int add(Stream stream) {
        requireNotStarted("add every stream of " + name);
        int streamId = Ids.checked(streams.size(), "streams in a space");
        streams.add(stream);
        return streamId;
    }

    void attach(ServerInterpreter owner, int spaceId) {
        if (server != null) {
            throw new IllegalStateException(name + " already belongs to a server. Make a driver for each space");
        }
        server = owner;
        id = spaceId;
    }

    void requireNotStarted(String what) {
        if (server != null) {
            server.requireNotStarted(what);
        }
    }

    boolean isConnected(int event) {
        return server != null && server.isConnected(event);
    }

    boolean isYoung() {
        return young;
    }

    boolean isMain() {
        return main;
    }

    void makeMain() {
        main = true;
    }

    Space sent() {
        return sent == null ? Space.blank(layout()) : sent;
    }

    void amendSent(int streamId, UnaryOperator<StreamData> change) {
        Space space = sent();
        sent = space.withStream(streamId, change.apply(space.streams().get(streamId)));
    }

    void forgetSent() {
        sent = null;
    }

    /** Built lazily, so resizing without a client builds no tile names. A connecting client's thread also calls it. */
    synchronized SpaceLayout layout() {
        if (layout == null) {
            String size = blockSize % 1024 == 0 ? blockSize / 1024 + "K" : blockSize + " bytes";
            layout = new SpaceLayout(
                    id,
                    name,
                    name,
                    tileTitle,
                    "Block Size: " + size + "\n",
                    unusedLabel,
                    main,
                    streams.stream().map(Stream::layout).toList(),
                    TileNames.of(control.length, tile -> "  " + TileNames.addresses(getAddress(tile), blockSize)));
        }
        return layout;
    }

    private void requireWithin(long address) {
        if (address - start < 0 || (address - start) / blockSize >= control.length) {
            throw new IndexOutOfBoundsException("0x" + Long.toHexString(address) + " is not in " + name
                    + ". If the space has grown or moved, call setRange first");
        }
    }
}
