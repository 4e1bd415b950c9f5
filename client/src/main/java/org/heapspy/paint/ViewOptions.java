package org.heapspy.paint;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamLayout;
import org.heapspy.model.TileNames;
import org.heapspy.recording.FrameSummary;
import org.jspecify.annotations.Nullable;

/** What the user has chosen to see. It is immutable, so that work on another thread can hold one. */
public record ViewOptions(
        Theme theme,
        boolean serverColours,
        boolean classic,
        boolean changes,
        Map<Integer, Pick> picks,
        Map<Integer, Integer> colours,
        Map<String, List<String>> sharedKinds,
        int only,
        @Nullable Highlight highlight) {
    public static final int NONE = -1;
    private static final int CLASSIC_CANVAS = 0x808080;

    /** For one space: the positions of the streams for colour and for fill, and the kind of tile that is highlighted. */
    public record Pick(int stream, int fill, int highlight) {}

    public static ViewOptions plain(Theme theme) {
        return new ViewOptions(theme, true, false, false, Map.of(), Map.of(), Map.of(), NONE, null);
    }

    /** The first stream of each space, unless the source suggests others. */
    public static ViewOptions opening(Run run, Theme theme) {
        return opening(run.traits(), run.spaces(), theme);
    }

    public static ViewOptions opening(RunTraits traits, List<SpaceLayout> spaces, Theme theme) {
        RunTraits.OpeningView view = traits.openingView();
        var plain = new ViewOptions(
                theme,
                traits.origin() == RunTraits.Origin.GCSPY,
                false,
                false,
                Map.of(),
                Map.of(),
                Map.of(),
                NONE,
                null);
        return view == null ? plain : plain.showing(spaces, view.stream()).filling(spaces, view.fill());
    }

    /** The stream is {@link #NONE} only in a space that has none. */
    public Pick pick(SpaceLayout space) {
        Pick pick = picks.getOrDefault(space.id(), new Pick(0, NONE, NONE));
        int streams = space.streams().size();
        return new Pick(Math.min(pick.stream, streams - 1), pick.fill < streams ? pick.fill : NONE, pick.highlight);
    }

    /**
     * The stream whose summary represents a space, or {@link #NONE}. For an enum it is the fill stream, since the
     * legend already has the enum's counts.
     */
    public int summarised(SpaceLayout space) {
        Pick pick = pick(space);
        return pick.stream != NONE && space.streams().get(pick.stream).isEnum() ? pick.fill : pick.stream;
    }

    /** Whether a stream affects the picture: as colour, as fill, as the total for either, or through a highlight. */
    boolean shows(SpaceLayout space, int stream) {
        Pick pick = pick(space);
        return highlight != null
                || IntStream.of(pick.stream, pick.fill)
                        .filter(shown -> shown != NONE)
                        .anyMatch(shown -> shown == stream
                                || space.streams()
                                        .get(shown)
                                        .isShareOf(space.streams().get(stream)));
    }

    /**
     * The colour of a stream's largest value: the user's choice, or else the server's, or else the theme's for its
     * meaning.
     */
    public int colour(SpaceLayout space, int stream) {
        Integer chosen = colours.get(FrameSummary.key(space.id(), stream));
        StreamLayout layout = space.streams().get(stream);
        if (chosen != null || serverColours || classic) {
            int configured = requireNonNullElse(chosen, layout.rgb());
            return classic ? configured : theme.legible(configured);
        }
        return Meaning.named(layout.name()).equals(Optional.of(Meaning.GARBAGE))
                ? theme.of(Meaning.FLOATING_GARBAGE)
                : theme.of(Meaning.ofSpace(space.name()));
    }

    /** The colour of one of an enum's values. */
    public int colour(SpaceLayout space, StreamLayout stream, int value) {
        List<String> names = stream.enumNames();
        // Our own readers give related kinds one colour on purpose, but a user's kinds must all be distinguishable.
        boolean isOurs = space.driverName().equals(SpaceLayout.OUR_DRIVER);
        return Meaning.ofKind(space, names.get(value))
                .filter(meaning -> isOurs
                        || names.subList(0, value).stream()
                                .noneMatch(earlier ->
                                        Meaning.ofKind(space, earlier).equals(Optional.of(meaning))))
                .map(meaning ->
                        meaning == Meaning.FREE
                                        && names.stream()
                                                .map(Meaning::named)
                                                .anyMatch(Optional.of(
                                                        theme == Theme.DARK ? Meaning.BLACK : Meaning.WHITE)::equals)
                                ? Meaning.FREE_BESIDE_MARKS
                                : meaning)
                .map(theme::of)
                .orElseGet(() -> hue(stream.name(), stream.enumNames().get(value), value));
    }

    /** The colour of a kind with no meaning: by its index among both compared runs' kinds, or else by its value. */
    public int hue(String stream, String kind, int value) {
        int shared = sharedKinds.getOrDefault(stream, List.of()).indexOf(kind);
        return theme.hue(shared < 0 ? value : shared);
    }

    /** {@code kinds} maps each stream's name to its kinds in both compared runs. */
    public ViewOptions withSharedKinds(Map<String, List<String>> kinds) {
        return new ViewOptions(theme, serverColours, classic, changes, picks, colours, kinds, only, highlight);
    }

    public int canvas() {
        return classic ? CLASSIC_CANVAS : theme.canvas;
    }

    /** The spaces to draw: those with tiles, or only the chosen one. */
    public List<Space> visible(Frame frame) {
        return frame.spaces().stream()
                .filter(space -> space.tiles() > 0 && (only == NONE || only == space.id()))
                .toList();
    }

    /** The space to show if only one fits: the chosen one, or else one with the named stream, or else the main one. */
    public Space leadingSpace(Frame frame, @Nullable String stream) {
        return frame.spaces().stream()
                .max(Comparator.comparing((Space space) -> space.id() == only)
                        .thenComparing(space -> positionOf(space.layout(), stream) != NONE)
                        .thenComparing(space -> space.tiles() > 0)
                        .thenComparing(space -> space.layout().main()))
                .orElseGet(
                        () -> Space.blank(new SpaceLayout(0, "", "", "", "", "", true, List.of(), TileNames.blank(0))));
    }

    public ViewOptions with(SpaceLayout space, Pick pick) {
        Map<Integer, Pick> changed = new HashMap<>(picks);
        changed.put(space.id(), pick);
        return new ViewOptions(theme, serverColours, classic, changes, changed, colours, sharedKinds, only, highlight);
    }

    /** Colours by the named stream in each of these spaces that has one. */
    public ViewOptions showing(List<SpaceLayout> spaces, String stream) {
        ViewOptions result = this;
        for (SpaceLayout space : spaces) {
            int position = positionOf(space, stream);
            result = position == NONE ? result : result.with(space, new Pick(position, pick(space).fill, NONE));
        }
        return result;
    }

    /** Fills by the named stream in each of these spaces that has one, and in the others by none. */
    public ViewOptions filling(List<SpaceLayout> spaces, @Nullable String stream) {
        ViewOptions result = this;
        for (SpaceLayout space : spaces) {
            result = result.with(space, new Pick(pick(space).stream, positionOf(space, stream), NONE));
        }
        return result;
    }

    /** A null colour goes back to the server's. */
    public ViewOptions withColour(SpaceLayout space, int stream, @Nullable Integer rgb) {
        Map<Integer, Integer> changed = new HashMap<>(colours);
        changed.compute(FrameSummary.key(space.id(), stream), (key, old) -> rgb);
        return new ViewOptions(theme, serverColours, classic, changes, picks, changed, sharedKinds, only, highlight);
    }

    public ViewOptions withTheme(Theme newTheme) {
        return new ViewOptions(newTheme, serverColours, classic, changes, picks, colours, sharedKinds, only, highlight);
    }

    public ViewOptions withClassic(boolean on) {
        return new ViewOptions(theme, serverColours, on, changes, picks, colours, sharedKinds, only, highlight);
    }

    public ViewOptions withChanges(boolean on) {
        return new ViewOptions(theme, serverColours, classic, on, picks, colours, sharedKinds, only, highlight);
    }

    public ViewOptions withOnly(int spaceId) {
        return new ViewOptions(theme, serverColours, classic, changes, picks, colours, sharedKinds, spaceId, highlight);
    }

    public ViewOptions withHighlight(@Nullable Highlight tiles) {
        return new ViewOptions(theme, serverColours, classic, changes, picks, colours, sharedKinds, only, tiles);
    }

    static int positionOf(SpaceLayout space, @Nullable String stream) {
        return space.streams().stream().map(StreamLayout::name).toList().lastIndexOf(requireNonNullElse(stream, "\0"));
    }
}
