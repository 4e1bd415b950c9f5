package org.heapspy.icicle;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.HolderGrowth;
import org.heapspy.analysis.holders.HolderParts;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.paint.Legend;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.paint.ViewOptions;
import org.heapspy.run.HolderStreams;
import org.heapspy.text.HolderText;

/** A heap's holders and their parts as blocks, whose keys are {@link HolderParts.Part}s. */
public final class HolderBlocks {
    private static final double FADING_PER_ROW = 0.16;
    private static final double FAINTEST = 0.62;

    /** A change below this share of the holder's size counts as no change. */
    private static final double UNCHANGED = 0.02;

    private static final long NOTICED_NATIVE_BYTES = 100 << 10;

    private HolderBlocks() {}

    /** Each large holder gets the same colour as in the stream {@code Holder}. */
    public static Blocks of(HeapAnalysis heap, ViewOptions options) {
        List<String> named = HolderStreams.namedIn(heap);
        Theme theme = options.theme();
        return new Blocks(
                rootOf(heap, theme, holder -> "", holder -> {
                    String name = HolderText.name(holder);
                    return named.contains(name)
                            ? options.hue(HolderStreams.HOLDER, name, named.indexOf(name))
                            : theme.of(Meaning.OTHER);
                }),
                List.of(Legend.Entry.swatch(theme.of(Meaning.OTHER), "other holders")),
                false);
    }

    /** Colours holders by growth. {@code heap} may be any of the snapshots that {@code growth} compares. */
    public static Blocks byGrowth(HeapAnalysis heap, HolderGrowth growth, Theme theme) {
        Map<Holder, HolderGrowth.Change> changes = new HashMap<>();
        growth.changes().forEach(change -> change.holders().forEach(holder -> changes.put(holder, change)));
        Function<Holder, HolderGrowth.Change> changeOf = holder -> requireNonNull(changes.get(holder));
        return new Blocks(
                rootOf(
                        heap,
                        theme,
                        holder -> HolderText.change(changeOf.apply(holder).growthBytes()),
                        holder -> colourOf(changeOf.apply(holder), theme)),
                List.of(
                        Legend.Entry.swatch(theme.of(Meaning.GREW), "grew"),
                        Legend.Entry.swatch(theme.of(Meaning.OTHER), "unchanged"),
                        Legend.Entry.swatch(theme.of(Meaning.SHRANK), "shrank")),
                false);
    }

    /** The path of keys to a part's block. */
    public static List<Object> keysOf(HolderParts.Part part) {
        Deque<Object> keys = new ArrayDeque<>();
        Stream.iterate(
                        Optional.of(part),
                        Optional::isPresent,
                        at -> at.orElseThrow().parent())
                .forEach(at -> keys.push(at.orElseThrow()));
        return List.copyOf(keys);
    }

    private static int colourOf(HolderGrowth.Change change, Theme theme) {
        double share = (double) Math.abs(change.growthBytes()) / Math.max(1, Collections.max(change.bytes()));
        return share < UNCHANGED
                ? theme.of(Meaning.OTHER)
                : Rgb.blend(
                        theme.of(Meaning.OTHER),
                        theme.of(change.growthBytes() > 0 ? Meaning.GREW : Meaning.SHRANK),
                        Math.min(1, 0.4 + 1.2 * share));
    }

    private static Block rootOf(
            HeapAnalysis heap, Theme theme, Function<Holder, String> noteOf, ToIntFunction<Holder> colourOf) {
        List<Block> holders = HolderParts.of(heap, share -> {}).holders().stream()
                .map(part -> blockOf(part, noteOf.apply(part.holder()), colourOf.applyAsInt(part.holder()), 0, theme))
                .toList();
        return new Block(
                heap,
                Holders.of(heap).all().stream().mapToLong(Holder::nativeBytes).sum() > NOTICED_NATIVE_BYTES
                        ? "All holders, with direct buffers"
                        : "All holders",
                "",
                holders.stream().mapToLong(Block::bytes).sum(),
                theme.chrome,
                () -> holders);
    }

    private static Block blockOf(HolderParts.Part part, String note, int rgb, int depth, Theme theme) {
        return new Block(
                part,
                HolderText.of(part),
                Stream.of(note, part.allBytes() > 2 * part.bytes() ? "direct buffers" : "")
                        .filter(words -> !words.isEmpty())
                        .collect(Collectors.joining(" · ")),
                part.allBytes(),
                Rgb.blend(rgb, theme.canvas, Math.min(FAINTEST, FADING_PER_ROW * depth)),
                () -> part.children().stream()
                        .map(child -> blockOf(child, "", rgb, depth + 1, theme))
                        .toList());
    }
}
