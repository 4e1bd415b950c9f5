package org.heapspy.text;

import static java.util.Objects.requireNonNull;

import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.ControlBits;
import org.heapspy.model.Counts;
import org.heapspy.model.Presentation;
import org.heapspy.model.Readings;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.jspecify.annotations.Nullable;

/** The text of a tile and of a summary, worded as in GCspy. */
public final class TileText {
    public static final String NO_DATA = "no data";

    private TileText() {}

    public static String title(SpaceLayout space, int tile) {
        return space.tileTitle() + tile;
    }

    /** One stream's line for a tile, with its prefix. */
    public static String line(Space space, int position, int tile) {
        return space.layout().streams().get(position).prefix() + value(space, position, tile);
    }

    /** The label of that line: its prefix, or the stream's name if it has none. */
    public static String label(StreamLayout stream) {
        String prefix = stream.prefix().strip().replaceFirst("\\s*:$", "");
        return prefix.isEmpty() ? stream.name() : prefix;
    }

    public static String value(Space space, int position, int tile) {
        StreamLayout stream = space.layout().streams().get(position);
        StreamData data = space.streams().get(position);
        if (!data.has(tile)) {
            return NO_DATA;
        }
        int value = requireNonNull(data.tiles()).at(tile);
        if (stream.isEnum()) {
            return stream.enumName(value) + stream.suffix();
        }
        String amount = Counts.text(value) + outOfRange(stream, value) + stream.suffix();
        return switch (stream.presentation()) {
            case PERCENT ->
                amount + "  (" + share((long) value - stream.min(), (long) stream.max() - stream.min()) + ")";
            case PERCENT_VAR ->
                amount + "  (" + share(value, total(space, stream, tile).orElse(0)) + ")";
            default -> amount;
        };
    }

    /** Everything about a tile, a line for each stream. */
    public static String info(Space space, int tile) {
        SpaceLayout layout = space.layout();
        boolean background = (space.controlOf(tile) & ControlBits.BACKGROUND) != 0;
        var text = new StringBuilder(title(layout, tile))
                .append(background ? "\n" : layout.nameOf(tile) + "\n" + layout.blockInfo());
        if (space.isUsed(tile)) {
            if (text.charAt(text.length() - 1) != '\n') {
                text.append('\n');
            }
            for (int position = 0; position < space.streams().size(); position++) {
                text.append(line(space, position, tile)).append('\n');
            }
        }
        return text.append(state(space, tile)).toString();
    }

    /** Why a tile shows no values, or nothing if it does. */
    public static String state(Space space, int tile) {
        int control = space.controlOf(tile);
        if (space.isUsed(tile)) {
            return "";
        }
        if ((control & ControlBits.UNUSED) != 0) {
            return space.layout().unusedLabel();
        }
        return (control & ControlBits.BACKGROUND) != 0 ? "BACKGROUND" : "";
    }

    /** How far to trust a space's picture, briefly. Empty if it is exact. */
    public static String accuracy(Space space) {
        return switch (space.accuracy()) {
            case EXACT -> "";
            case PROPORTIONAL -> "proportional fill";
            case PROPORTIONAL_AND_STALE -> "proportional fill, as last seen";
            case STALE -> "as last seen";
            case FOLLOWED -> "reconstructed from the log";
            case SAMPLED -> "sampled";
            case TYPES_ONLY -> "only the types are exact";
        };
    }

    /** Empty if the server sent no summary. */
    public static String summary(StreamLayout stream, long @Nullable [] summary) {
        if (summary == null || summary.length == 0) {
            return "";
        } else if (stream.countsNamesIn(summary)) {
            return IntStream.range(
                            0, Math.min(summary.length, stream.enumNames().size()))
                    .filter(value -> summary[value] != 0)
                    .mapToObj(value -> stream.enumName(value) + " ×" + Counts.text(summary[value]))
                    .collect(Collectors.joining(", "));
        } else if (stream.hasTotalIn(summary) && summary[1] != Readings.UNKNOWN) {
            String share = summary[1] == 0 ? "" : " (" + share(summary[0], summary[1]) + ")";
            return (stream.countsBytes() ? Bytes.text(summary[0]) : Counts.text(summary[0])) + " of "
                    + NumberText.amount(stream, summary[1]) + share;
        }
        return NumberText.amount(stream, summary[0]);
    }

    /** What a percent-var stream's value is a share of, if that has been sent. */
    public static OptionalInt total(Space space, StreamLayout stream, int tile) {
        int position = space.layout().positionOf(stream.maxStream());
        return position >= 0 && space.streams().get(position).has(tile)
                ? OptionalInt.of(space.streams().get(position).value(tile))
                : OptionalInt.empty();
    }

    private static String outOfRange(StreamLayout stream, int value) {
        boolean fixedMax =
                stream.presentation() != Presentation.MAX_VAR && stream.presentation() != Presentation.PERCENT_VAR;
        if (value < stream.min()) {
            return " (" + Counts.text(stream.min()) + "-)";
        }
        return fixedMax && value > stream.max() ? " (" + Counts.text(stream.max()) + "+)" : "";
    }

    private static String share(long amount, long total) {
        return total == 0 ? "N/A%" : NumberText.percent((double) amount / total);
    }
}
