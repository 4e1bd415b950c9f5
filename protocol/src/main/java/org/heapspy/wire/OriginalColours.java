package org.heapspy.wire;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.heapspy.model.SpaceLayout;

/** The sixteen colours of the original visualiser. It fails to connect unless each space's first stream has one. */
public final class OriginalColours {
    private static final List<Integer> ALL = List.of(
            0x000000, 0x0000ff, 0x00ffff, 0x404040, 0x808080, 0x00ff00, 0xc0c0c0, 0xff00ff, 0xa0a0a0, 0x000096,
            0xe6e6e6, 0xffc800, 0xffafaf, 0xff0000, 0xffffff, 0xffff00);

    private OriginalColours() {}

    public static boolean suit(SpaceLayout space) {
        return space.streams().isEmpty() || ALL.contains(space.streams().get(0).rgb());
    }

    /**
     * Returns the space unchanged if the original visualiser accepts it. Otherwise each stream gets the nearest
     * accepted colour.
     */
    public static SpaceLayout fit(SpaceLayout space) {
        return suit(space)
                ? space
                : space.withStreams(space.streams().stream()
                        .map(stream -> stream.withRgb(nearest(stream.rgb())))
                        .toList());
    }

    /** Maps a grey only to a grey, and a hue only to a hue. By distance alone, many hues would become grey. */
    private static int nearest(int rgb) {
        return ALL.stream()
                .min(Comparator.comparing((Integer known) -> isGrey(known) != isGrey(rgb))
                        .thenComparing(known -> distance(known, rgb)))
                .orElseThrow();
    }

    private static boolean isGrey(int rgb) {
        return rgb == (rgb & 0xff) * 0x010101;
    }

    private static int distance(int one, int other) {
        return IntStream.of(0, 8, 16)
                .map(shift -> ((one >> shift) & 0xff) - ((other >> shift) & 0xff))
                .map(step -> step * step)
                .sum();
    }
}
