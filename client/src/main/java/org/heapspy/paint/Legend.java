package org.heapspy.paint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.heapspy.model.ControlBits;
import org.heapspy.model.Counts;
import org.heapspy.model.Space;
import org.heapspy.model.StreamLayout;
import org.heapspy.text.NumberText;
import org.heapspy.text.TileText;
import org.jspecify.annotations.Nullable;

/** What the colours and shapes in view mean. */
public record Legend(ViewOptions options, List<Entry> entries, int highlight) {
    private static final int BLOCK = 4096;

    /**
     * One swatch with its words.
     *
     * @param kind of tile that a click highlights, or {@link ViewOptions#NONE}
     * @param lead the text before the swatch
     * @param ramp if not null, the swatch is this scale
     * @param count of tiles, or -1
     */
    public record Entry(
            int kind,
            String lead,
            int look,
            double level,
            int control,
            @Nullable ColourScale ramp,
            String label,
            long count) {
        public static Entry swatch(int rgb, String label) {
            return new Entry(ViewOptions.NONE, "", TileLook.of(TileLook.RAMP, rgb), 1, 0, null, label, -1);
        }

        public String text() {
            return (lead + " " + label + (count < 0 ? "" : " (" + Counts.text(count) + ")")).strip();
        }
    }

    /** Lists each kind of tile that occurs. A legend for many safepoints is not {@code counted}, and lists all of an enum's names. */
    public static Legend of(TileShading shading, boolean counted) {
        int[] counts = countKinds(shading);
        ViewOptions options = shading.options();
        List<Entry> entries = new ArrayList<>();
        ColourScale scale = shading.scale().orElse(null);
        if (scale != null && !scale.stream().isEnum() && !options.changes()) {
            entries.add(new Entry(
                    TileLook.RAMP,
                    bound(scale, false),
                    0,
                    1,
                    0,
                    scale,
                    bound(scale, true),
                    counted ? counts[TileLook.RAMP] : -1));
        }
        // An enum's names come first.
        IntStream.concat(
                        IntStream.range(TileLook.NAMED, TileLook.KINDS), IntStream.range(TileLook.ZERO, TileLook.NAMED))
                .filter(kind -> counts[kind] > 0
                        || (!counted && (kind == TileLook.UNUSED || (scale != null && scale.names(kind)))))
                .forEach(kind -> entries.add(new Entry(
                        kind,
                        "",
                        sample(shading, kind),
                        1,
                        0,
                        null,
                        label(shading, kind),
                        counted ? counts[kind] : -1)));
        int plain = TileLook.of(TileLook.RAMP, options.theme().quiet);
        shading.fill()
                .filter(fill -> counted)
                .ifPresent(fill -> entries.add(new Entry(
                        ViewOptions.NONE,
                        "",
                        plain,
                        0.5,
                        0,
                        null,
                        "level: " + fill.stream().name(),
                        -1)));
        int controlBits = counted ? controlBitsIn(shading.space()) : 0;
        for (int bit : new int[] {ControlBits.SEPARATOR, ControlBits.LINK}) {
            if ((controlBits & bit) != 0) {
                entries.add(new Entry(
                        ViewOptions.NONE,
                        "",
                        bit == ControlBits.LINK ? plain : ColourScale.emptyLook(options),
                        1,
                        bit,
                        null,
                        bit == ControlBits.LINK ? "linked" : "separator",
                        -1));
            }
        }
        return new Legend(
                options, entries, options.pick(shading.space().layout()).highlight());
    }

    /** A legend for colours that do not stand for tiles. */
    public static Legend of(ViewOptions options, List<Entry> swatches) {
        return new Legend(options.withClassic(false), swatches, ViewOptions.NONE);
    }

    private static int[] countKinds(TileShading shading) {
        int[] counts = new int[TileLook.KINDS];
        int[] looks = new int[BLOCK];
        for (int from = 0; from < shading.space().tiles(); from += BLOCK) {
            int count = Math.min(BLOCK, shading.space().tiles() - from);
            shading.looks(from, count, looks);
            // Counting runs avoids a chain of stores to one counter.
            for (int start = 0, end = 1; end <= count; end++) {
                if (end == count || TileLook.kind(looks[end]) != TileLook.kind(looks[start])) {
                    counts[TileLook.kind(looks[start])] += end - start;
                    start = end;
                }
            }
        }
        return counts;
    }

    private static int controlBitsIn(Space space) {
        int bits = 0;
        for (byte control : space.control()) {
            bits |= control;
        }
        return bits;
    }

    private static int sample(TileShading shading, int kind) {
        if (kind >= TileLook.GREW && kind <= TileLook.SAME) {
            return ChangeScale.look(kind, 1, shading.options());
        } else if (kind == TileLook.UNUSED) {
            return shading.unusedLook();
        } else if (kind >= TileLook.NAMED) {
            return shading.scale().orElseThrow().look(kind - TileLook.NAMED, 0);
        }
        int[] looks = new int[BLOCK];
        for (int from = 0; ; from += BLOCK) {
            int count = Math.min(BLOCK, shading.space().tiles() - from);
            shading.looks(from, count, looks);
            OptionalInt found = Arrays.stream(looks, 0, count)
                    .filter(look -> TileLook.kind(look) == kind)
                    .findFirst();
            if (found.isPresent()) {
                return found.getAsInt();
            }
        }
    }

    private static String label(TileShading shading, int kind) {
        if (kind == TileLook.UNUSED) {
            return shading.space().layout().unusedLabel().isBlank()
                    ? "unused"
                    : shading.space().layout().unusedLabel();
        } else if (kind == TileLook.NO_DATA) {
            return TileText.NO_DATA;
        }
        ColourScale scale = shading.scale().orElseThrow();
        StreamLayout stream = scale.stream();
        return switch (kind) {
            case TileLook.ZERO -> shading.fill().isPresent() ? "free" : zeroLabel(stream);
            case TileLook.OVER -> "over " + bound(scale, true);
            case TileLook.UNDER -> "below " + Counts.text(stream.min());
            case TileLook.UNNAMED -> "unnamed";
            case TileLook.GREW -> "grew";
            case TileLook.SHRANK -> "shrank";
            case TileLook.CHANGED -> "changed";
            case TileLook.SAME -> "same";
            default -> stream.enumName(kind - TileLook.NAMED);
        };
    }

    private static String zeroLabel(StreamLayout stream) {
        if (stream.isEnum()) {
            return stream.enumName(stream.zero());
        }
        return stream.zero() == 0 ? "zero" : NumberText.amount(stream, stream.zero());
    }

    private static String bound(ColourScale scale, boolean upper) {
        if (!scale.isUniform()) {
            return upper ? "100%" : "0";
        }
        return upper
                ? NumberText.amount(scale.stream(), scale.max())
                : Counts.text(scale.stream().min());
    }
}
