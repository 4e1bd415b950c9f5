package org.heapspy.icicle;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.analysis.holders.Roles;
import org.heapspy.model.Counts;
import org.heapspy.model.Report;
import org.heapspy.paint.Legend;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Theme;
import org.heapspy.text.AllocationText;
import org.heapspy.text.ObjectText;

/** Allocating stacks as the blocks of a flame graph. Each stack ends in the class that it allocates. */
public final class StackBlocks {
    /** A longer unbranched chain of calls is folded into one block, so that framework frames do not dominate. */
    private static final int LONGEST_UNFOLDED = 3;

    private static final int PROGRAM_HUE = 1;
    private static final int CLASS_HUE = 0;

    /** {@code steps} starts with the outermost call. */
    private record Stack(List<String> steps, long bytes) {}

    private final Theme theme;

    private StackBlocks(Theme theme) {
        this.theme = theme;
    }

    public static Blocks of(List<Report.AllocationSite> sites, Theme theme) {
        List<Stack> stacks = sites.stream()
                .filter(site -> !site.humongous())
                .map(StackBlocks::stackOf)
                .toList();
        List<Block> outermost = new StackBlocks(theme).blocksOf(stacks, 0);
        return new Blocks(
                new Block(
                        "",
                        "All allocation",
                        "",
                        stacks.stream().mapToLong(Stack::bytes).sum(),
                        theme.chrome,
                        () -> outermost),
                List.of(
                        Legend.Entry.swatch(theme.hue(PROGRAM_HUE), "the program's methods"),
                        Legend.Entry.swatch(theme.of(Meaning.OTHER), "the JDK's"),
                        Legend.Entry.swatch(theme.hue(CLASS_HUE), "the class allocated")),
                true);
    }

    private static Stack stackOf(Report.AllocationSite site) {
        Deque<String> steps =
                new ArrayDeque<>(List.of(site.isTheRest() ? AllocationText.stackOf(site) : site.className()));
        site.stack().forEach(frame -> steps.push(frame.replaceFirst(":\\d+$", "")));
        return new Stack(List.copyOf(steps), site.bytes());
    }

    private List<Block> blocksOf(List<Stack> stacks, int depth) {
        return stacks.stream()
                .filter(stack -> depth < stack.steps.size())
                .collect(Collectors.groupingBy(stack -> stack.steps.get(depth), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(alike -> blockOf(alike, depth))
                .sorted(Comparator.comparingLong(block -> -block.bytes()))
                .toList();
    }

    private Block blockOf(List<Stack> alike, int depth) {
        List<String> steps = alike.get(0).steps;
        int shared = (int) IntStream.range(depth, steps.size() - 1)
                .takeWhile(at -> alike.stream()
                                .allMatch(stack -> at < stack.steps.size() - 1
                                        && stack.steps.get(at).equals(steps.get(at)))
                        && Roles.isJdk(steps.get(at)) == Roles.isJdk(steps.get(depth)))
                .count();
        // The last few calls of a chain show its purpose, so they keep their own blocks.
        int calls = shared > LONGEST_UNFOLDED + 1 ? shared - LONGEST_UNFOLDED : 1;
        String name = steps.get(depth);
        boolean isClass = depth == steps.size() - 1;
        List<Block> above = blocksOf(alike, depth + calls);
        int ofMethod = Roles.isJdk(name) ? theme.of(Meaning.OTHER) : theme.hue(PROGRAM_HUE);
        return new Block(
                name,
                isClass
                        ? ObjectText.simpleName(name)
                        : AllocationText.brief(name)
                                + (calls > 1 ? " and " + Counts.text(calls - 1L, "more call") : ""),
                "",
                alike.stream().mapToLong(Stack::bytes).sum(),
                isClass ? theme.hue(CLASS_HUE) : ofMethod,
                () -> above);
    }
}
