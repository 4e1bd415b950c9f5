package org.heapspy.analysis.objects;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;
import org.heapspy.column.Bits;
import org.heapspy.column.Columns;
import org.heapspy.column.IntColumn;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Root;
import org.heapspy.model.Roots;
import org.heapspy.model.Strength;
import org.jspecify.annotations.Nullable;

/** For each object, its strength and a shortest path of that strength from a root. */
public final class ShortestPaths {
    private static final int UNREACHED = 0;

    /**
     * The search runs in rounds, and each visits only objects that earlier rounds did not reach. The first starts from
     * classes and threads. The second starts from stacks and handles, which are short-lived and so explain an object
     * less well. The third starts from the roots that are not certain. Each later one also follows the references of
     * its strength.
     */
    private static final List<Strength> ROUNDS =
            List.of(Strength.STRONG, Strength.STRONG, Strength.STRONG, Strength.SOFT, Strength.WEAK, Strength.FINAL);

    private static final int STACK_ROUND = 1;
    private static final int UNCERTAIN_ROUND = 2;
    private static final Set<Root.Kind> LASTING = EnumSet.of(
            Root.Kind.SYSTEM_CLASS,
            Root.Kind.THREAD,
            Root.Kind.VARIABLE,
            Root.Kind.POSSIBLE_VARIABLE,
            Root.Kind.NEW_OBJECT);

    /**
     * {@code reference} is the previous object's reference to this one, or {@link ObjectGraph#NONE} in the first step.
     */
    public record Step(int object, int reference) {}

    public record Path(Root root, List<Step> steps) {}

    private final ObjectGraph graph;

    /**
     * By object: its parent plus 1, the bitwise complement of its root's index if a root holds it, or 0 if unreached.
     */
    private final IntColumn before;

    /** The round in which each object was reached, in four bits per object. */
    private final IntColumn rounds;

    private final IntColumn order;
    private final Bits shared;
    private final int reached;
    private @Nullable IntColumn parentPositions;

    /** {@code progress} receives the fraction done, from 0 to 1, and may cancel the work by throwing. */
    public ShortestPaths(ObjectGraph graph, DoubleConsumer progress) {
        this.graph = graph;
        Columns index =
                graph.store().index("paths", columns -> parentPositions = new Search(graph, columns, progress).run());
        before = index.ints("before");
        rounds = index.ints("rounds");
        order = index.ints("order");
        shared = new Bits(index.ints("shared"));
        reached = (int) index.array("reached")[0];
    }

    /** How many objects have a path. */
    public int reached() {
        return reached;
    }

    /** The objects that have a path, each after its parent. */
    public int inOrder(int position) {
        return order.get(position);
    }

    /**
     * For each position of {@link #inOrder}, its parent's position plus 1, or 0. These mostly rise, so a pass in that
     * order seldom misses the cache. Only one analysis needs them, so they are not kept: a second call searches again.
     */
    public synchronized IntColumn takeParentPositions(DoubleConsumer progress) {
        IntColumn known = parentPositions;
        parentPositions = null;
        return known != null ? known : new Search(graph, graph.store().scratchIndex(), progress).run();
    }

    /**
     * Whether an object has a strong reference besides the one on its path, so that clearing one field does not free
     * it.
     */
    public boolean isShared(int object) {
        return shared.get(object);
    }

    /** By a path of any strength. */
    public boolean hasPath(int object) {
        return before.get(object) != UNREACHED;
    }

    public Strength strength(int object) {
        return hasPath(object) ? strengthOfReached(object) : Strength.NONE;
    }

    /** Of an object that is known to have a path. */
    public Strength strengthOfReached(int object) {
        int round = round(object);
        return round <= UNCERTAIN_ROUND ? Strength.STRONG : ROUNDS.get(round);
    }

    /** The object before this one on its path, or {@link ObjectGraph#NONE}. */
    public int parent(int object) {
        return Math.max(ObjectGraph.NONE, before.get(object) - 1);
    }

    public Optional<Path> to(int object) {
        if (!hasPath(object)) {
            return Optional.empty();
        }
        Deque<Step> steps = new ArrayDeque<>();
        int at = object;
        for (; parent(at) != ObjectGraph.NONE; at = parent(at)) {
            steps.push(new Step(at, referenceTo(at)));
        }
        steps.push(new Step(at, ObjectGraph.NONE));
        return Optional.of(new Path(rootOf(at), List.copyOf(steps)));
    }

    /** Of an object that has a path and no parent. */
    public Root rootOf(int object) {
        return graph.roots().get(rootIndexOf(object));
    }

    /** The position of {@link #rootOf} among the roots. */
    public int rootIndexOf(int object) {
        return ~before.get(object);
    }

    /** The first object on an object's path. */
    public int startOf(int object) {
        int at = object;
        while (parent(at) != ObjectGraph.NONE) {
            at = parent(at);
        }
        return at;
    }

    /** Whether a reference gives its target a path of the same round as the target's own path. */
    public boolean explains(int object, long slot) {
        int target = graph.targetIn(slot);
        return target != ObjectGraph.NONE && round(target) == Math.max(round(object), roundOf(graph, object, slot));
    }

    /** The reference by which an object's parent leads to it. */
    public int referenceTo(int object) {
        int parent = parent(object);
        long slot = graph.firstSlot(parent);
        while (graph.strongTargetIn(slot) != object
                && (graph.targetIn(slot) != object || edge(parent, slot) != object)) {
            slot++;
        }
        return (int) (slot - graph.firstSlot(parent));
    }

    /** The target of a reference, or {@link ObjectGraph#NONE} if a stronger path reaches that target, so that this one keeps nothing alive. */
    int edge(int object, long slot) {
        int target = graph.targetIn(slot);
        return target != ObjectGraph.NONE
                        && Math.max(STACK_ROUND, round(target))
                                == Math.max(Math.max(STACK_ROUND, round(object)), roundOf(graph, object, slot))
                ? target
                : ObjectGraph.NONE;
    }

    /** Whether certain roots hold the object strongly. If so, each of its strong references is an {@link #edge}. */
    boolean isCertainlyStrong(int object) {
        return round(object) <= STACK_ROUND;
    }

    /** Whether a root counts for the dominators. An uncertain root does not if a certain path reaches its object. */
    boolean counts(int root) {
        int object = graph.roots().object(root);
        return object != ObjectGraph.NONE && (graph.roots().kind(root).isCertain() || round(object) == UNCERTAIN_ROUND);
    }

    private int round(int object) {
        return (rounds.get(object >> 3) >> (4 * (object & 7))) & 0xf;
    }

    /** The first round that follows a reference. For a phantom reference it is past the last round. */
    private static int roundOf(ObjectGraph graph, int object, long slot) {
        Strength strength = graph.strength(object, (int) (slot - graph.firstSlot(object)));
        return strength == Strength.NONE ? ROUNDS.size() : ROUNDS.indexOf(strength);
    }

    private static final class Search {
        private final ObjectGraph graph;
        private final DoubleConsumer progress;
        private final IntColumn before;
        private final IntColumn rounds;
        private final IntColumn queue;
        private final Columns columns;
        private final IntColumn parentPositions;
        private final Bits seen;
        private final Bits shared;
        private final long[] firstSlots = new long[64];
        private final long slots;

        /** Only stops the JIT from removing the prefetching reads. */
        @SuppressWarnings("UnusedVariable")
        private int prefetched;

        private int next;
        private int end;

        /** Weaker references that wait for their round, as triples of owner's queue position, target and round. */
        private IntColumn waiting;

        private long waitingEnd;

        Search(ObjectGraph graph, Columns columns, DoubleConsumer progress) {
            this.graph = graph;
            this.progress = progress;
            before = columns.newInts("before", graph.size());
            rounds = columns.newInts("rounds", graph.size() / 8 + 1);
            queue = columns.newInts("order", graph.size());
            shared = new Bits(columns.newInts("shared", Bits.wordsFor(graph.size())));
            this.columns = columns;
            slots = graph.firstSlot(graph.size());
            parentPositions = graph.store().ints(graph.size());
            seen = Bits.scratch(graph.store(), graph.size());
            waiting = graph.store().ints(0);
        }

        /** Fills the columns, and gives the positions of the parents. */
        IntColumn run() {
            for (int round = 0; round < ROUNDS.size(); round++) {
                int start = end;
                if (round <= UNCERTAIN_ROUND) {
                    reachRoots(round);
                }
                for (long at = 0; at < waitingEnd; at += 3) {
                    if (waiting.get(at + 2) == round) {
                        reach(waiting.get(at + 1), queue.get(waiting.get(at)) + 1, waiting.get(at));
                    }
                }
                spread(round);
                for (int at = start; round > 0 && at < end; at++) {
                    int object = queue.get(at);
                    rounds.set(object >> 3, rounds.get(object >> 3) | (round << (4 * (object & 7))));
                }
            }
            columns.put("reached", end);
            return parentPositions;
        }

        private void reachRoots(int round) {
            Roots roots = graph.roots();
            // The longest-lived frame that reaches an object owns it, and the others only borrow it.
            if (round == STACK_ROUND) {
                roots.localVariables().forEachOrdered(root -> {
                    reach(roots.object(root), ~root, -1);
                    spread(round);
                });
            }
            for (int root = 0; root < roots.size(); root++) {
                Root.Kind kind = roots.kind(root);
                boolean isDue = round == 0 ? LASTING.contains(kind) : kind.isCertain() || round == UNCERTAIN_ROUND;
                if (isDue && roots.object(root) != ObjectGraph.NONE) {
                    reach(roots.object(root), ~root, -1);
                }
            }
        }

        /** Continues the breadth-first search. It prefetches for a block of the queue, so that cache misses overlap. */
        private void spread(int round) {
            while (next < end) {
                int count = Math.min(end - next, firstSlots.length);
                for (int at = 0; at < count; at++) {
                    firstSlots[at] = graph.firstSlot(queue.get(next + at));
                }
                for (int at = 0; at < count; at++) {
                    prefetched += firstSlots[at] < slots ? graph.strongTargetIn(firstSlots[at]) : 0;
                }
                for (int at = 0; at < count; at++, next++) {
                    if ((next & 0xffff) == 0) {
                        progress.accept((double) next / graph.size());
                    }
                    follow(queue.get(next), firstSlots[at], round);
                }
            }
        }

        private void follow(int object, long first, int round) {
            for (long slot = first, last = graph.firstSlot(object + 1); slot < last; slot++) {
                int target = graph.strongTargetIn(slot);
                if (target >= 0 && seen.get(target)) {
                    shared.set(target);
                } else if (target >= 0) {
                    add(target, object + 1, next);
                } else if (target != ObjectGraph.NONE) {
                    followWeaker(object, graph.targetIn(slot), roundOf(graph, object, slot), round);
                }
            }
        }

        private void followWeaker(int object, int target, int ownRound, int round) {
            if (ownRound <= round) {
                reach(target, object + 1, next);
            } else if (!seen.get(target)) {
                waiting = waiting.withRoom(waitingEnd + 3, graph.store());
                waiting.set(waitingEnd++, next);
                waiting.set(waitingEnd++, target);
                waiting.set(waitingEnd++, ownRound);
            }
        }

        private void reach(int object, int from, int parentPosition) {
            if (!seen.get(object)) {
                add(object, from, parentPosition);
            }
        }

        private void add(int object, int from, int parentPosition) {
            seen.set(object);
            before.set(object, from);
            parentPositions.set(end, parentPosition + 1);
            queue.set(end++, object);
        }
    }
}
