package org.heapspy.server;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.heapspy.model.DataType;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;

/** One value for each tile of a driver's space. Values saturate at the limits of the stream's type. */
public abstract sealed class Stream permits ByteStream, ShortStream, IntStream {
    private final Driver driver;
    private final StreamLayout settings;
    private final int streamId;
    private final boolean summaryEnabled;
    private final long largest;
    private List<String> enumNames = List.of();
    private boolean hasSum = true;
    private int[] data = new int[0];
    private int[] summary = new int[0];

    Stream(
            DataType type,
            Driver driver,
            String name,
            int minValue,
            int maxValue,
            int zeroValue,
            int defaultValue,
            String stringPre,
            String stringPost,
            Presentation presentation,
            PaintStyle paintStyle,
            int indexMaxStream,
            int colour,
            boolean summary) {
        largest = (1L << (type.bytes() * Byte.SIZE - 1)) - 1;
        if (minValue > maxValue
                || minValue < -largest - 1
                || maxValue > largest
                || defaultValue != saturated(defaultValue)) {
            throw new IllegalArgumentException(
                    name + " needs min <= max, and these and its default from " + (-largest - 1) + " to " + largest);
        }
        this.driver = driver;
        summaryEnabled = summary;
        streamId = driver.add(this);
        settings = new StreamLayout(
                streamId,
                type,
                name,
                minValue,
                maxValue,
                zeroValue,
                defaultValue,
                stringPre,
                stringPost,
                presentation,
                paintStyle,
                indexMaxStream,
                colour & 0xffffff,
                List.of());
        resetData();
    }

    /** The number by which a {@link Presentation#PERCENT_VAR} stream names this one as its maximum. */
    public final int getStreamId() {
        return streamId;
    }

    public final int getMinValue() {
        return settings.min();
    }

    public final int getMaxValue() {
        return settings.max();
    }

    /** Names the values 0, 1, 2 and so on of an {@link Presentation#ENUM} stream. Call it before the server starts. */
    public final void setEnumNames(String... names) {
        driver.requireNotStarted("name the values of " + settings.name());
        if (names.length > Byte.MAX_VALUE) {
            throw new IndexOutOfBoundsException(settings.name() + " can have at most " + Byte.MAX_VALUE + " names");
        }
        enumNames = List.of(names);
    }

    /** Says that a sum of its values means nothing, as with sizes or ages. Call it before the server starts. */
    public final void setNoSum() {
        driver.requireNotStarted("call setNoSum of " + settings.name());
        hasSum = false;
    }

    /** Gives every tile the default value. */
    public final void resetData() {
        if (data.length != driver.getTileCount()) {
            data = new int[driver.getTileCount()];
        }
        Arrays.fill(data, settings.defaultValue());
    }

    public final int get(int index) {
        return data[index];
    }

    public final void set(int index, int value) {
        data[index] = saturated(value);
    }

    public final void increment(int index, int value) {
        data[index] = saturated((long) data[index] + value);
    }

    /**
     * Spreads a value over consecutive tiles, in the way that an object's bytes span them.
     *
     * @param remainder how much the starting tile takes
     * @param blockSize how much each later tile takes
     */
    public final void distribute(int start, int remainder, int blockSize, int value) {
        if (remainder < 0 || blockSize < 1 || value < 0) {
            throw new IllegalArgumentException("distribute needs a positive block size, and no negative amounts");
        }
        int rest = value - Math.min(value, remainder);
        Objects.checkFromIndexSize(start, 1 + ((long) rest + blockSize - 1) / blockSize, data.length);
        increment(start, value - rest);
        for (int index = start + 1; rest > 0; rest -= blockSize) {
            increment(index++, Math.min(rest, blockSize));
        }
    }

    /** Sets the summary: one value, or an amount and a total for a percentage, or a count for each enum name. */
    public final void setSummary(int... values) {
        summary = values.clone();
    }

    /** Sends the summary, if it is enabled and has been set. It goes out with the next transmitted event. */
    public final void sendSummary() {
        if (summaryEnabled && summary.length > 0) {
            driver.amendSent(
                    streamId,
                    sent -> new StreamData(
                            sent.values(), Arrays.stream(summary).asLongStream().toArray()));
        }
    }

    /** Sends the first {@code numTiles} values and the summary, if a client wants this event. */
    public final void send(int event, int numTiles) {
        Objects.checkIndex(numTiles, data.length + 1);
        if (driver.isConnected(event)) {
            driver.amendSent(streamId, sent -> new StreamData(Arrays.copyOf(data, numTiles), sent.summary()));
            sendSummary();
        }
    }

    final StreamLayout layout() {
        return settings.withEnumNames(enumNames).withSum(hasSum);
    }

    private int saturated(long value) {
        return (int) Math.max(-largest - 1, Math.min(largest, value));
    }
}
