package org.heapspy.sim.collector;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcHeader.Colour;
import org.heapspy.sim.heap.AddressStack;
import org.heapspy.sim.heap.Heap;

/**
 * Bacon and Rajan's cycle collector. An object whose count drops but stays above zero may be in a dead cycle. The
 * collector subtracts the references among all objects reachable from such candidates. Any object whose count is still
 * positive is held from outside.
 */
final class TrialDeletion extends CountingCollector {
    private static final String CODE = """
        write(field, new):
          count(new) += 1; count(old) -= 1 | WRITE
          if count(old) is 0: free old | RELEASE
          else old is a candidate
        collect cycles: | START
          for all that candidates reach:
            make it grey; lower its targets | SUBTRACT
          for each grey with a count left:
            make it black; raise its targets | RESTORE
          what is still grey turns white | MARKED
          free the white | FREE SWEPT
        """;

    private final Set<Integer> candidates = new LinkedHashSet<>();
    private final WeakReferences weak;

    TrialDeletion(Heap heap, Observer observer) {
        super(heap, observer, CODE, List.of(SimEvent.MARK, SimEvent.SCAN));
        weak = new WeakReferences(heap, observer);
    }

    @Override
    void lowered(int object) {
        if (heap.count(object) == 0) {
            candidates.remove(object);
        } else {
            candidates.add(object);
        }
    }

    @Override
    public boolean collect(String reason) {
        long before = heap.usedBytes();
        heap.forEachObject(counts.area, object -> heap.setColour(object, Colour.BLACK));
        observer.collectionStarts(
                GcCollection.Scope.FULL,
                reason + " Black means in use. The candidates for a dead cycle are "
                        + CaptionText.objects(heap, candidates.stream().mapToInt(heap::identity)) + ".");
        int[] suspects = subtract();
        IntStream.of(suspects).filter(object -> heap.count(object) > 0).forEach(this::restore);
        IntStream.of(suspects).filter(this::isGrey).forEach(object -> heap.setColour(object, Colour.WHITE));
        observer.at(CodePoint.MARKED);
        observer.phaseEnds(
                SimEvent.SCAN,
                "Nothing outside holds "
                        + CaptionText.objects(heap, white(suspects).map(heap::identity)) + ". White means garbage.");
        keepFinalizable(suspects);
        white(suspects).forEach(this::free);
        heap.forEachObject(counts.area, object -> heap.setColour(object, Colour.WHITE));
        counts.freeUnreferenced();
        observer.at(CodePoint.SWEPT);
        observer.collectionEnds("Trial deletion looked at " + Counts.text(suspects.length, "object")
                + " and at no root, and freed " + Bytes.text(before - heap.usedBytes()) + ".");
        return true;
    }

    @Override
    public void describe(CollectorStateBuilder state) {
        state.objects("Candidates", candidates);
        super.describe(state);
    }

    /** Subtracts the references among the objects reachable from the candidates, and returns those objects. */
    private int[] subtract() {
        var pending = new AddressStack();
        var suspects = new AddressStack();
        candidates.forEach(pending::push);
        candidates.clear();
        observer.at(CodePoint.SUBTRACT);
        while (!pending.isEmpty()) {
            int object = pending.pop();
            if (!isGrey(object)) {
                heap.setColour(object, Colour.GREY);
                suspects.push(object);
                int lowered = changeTargets(object, -1, pending);
                observer.step(() -> "Made " + CaptionText.object(heap, object) + " grey, and lowered the count of "
                        + CaptionText.objects(
                                heap, pending.stream().limit(lowered).map(heap::identity)) + ".");
            }
        }
        observer.phaseEnds(
                SimEvent.MARK,
                "The counts of the " + Counts.text(suspects.size(), "grey object")
                        + " now include only references from outside that set.");
        return suspects.inOrder().toArray();
    }

    private void restore(int held) {
        var pending = new AddressStack();
        for (pending.push(held); !pending.isEmpty(); ) {
            int object = pending.pop();
            if (heap.colour(object) != Colour.BLACK) {
                heap.setColour(object, Colour.BLACK);
                int raised = changeTargets(object, 1, pending);
                observer.at(CodePoint.RESTORE);
                observer.step(
                        () -> CaptionText.subject(heap, object) + " has a count, so it is in use. Raised the count of "
                                + CaptionText.objects(
                                        heap, pending.stream().limit(raised).map(heap::identity)) + " again.");
            }
        }
    }

    /** Adds {@code change} to the count of each target, pushes it, and returns the number of targets. */
    private int changeTargets(int object, int change, AddressStack targets) {
        int before = targets.size();
        counts.forEachCounted(object, target -> {
            heap.addToCount(target, change);
            targets.push(target);
        });
        observer.count(Observer.Work.TRACE, object);
        return targets.size() - before;
    }

    private void keepFinalizable(int[] suspects) {
        weak.tellCleared(weak.clear(object -> !heap.isMarked(object), (holder, value) -> {
            // A white holder's references have been subtracted already.
            if (heap.isMarked(holder)) {
                counts.decrement(value);
            }
        }));
        int[] finalizable = white(suspects).filter(heap::hasFinalizer).toArray();
        if (finalizable.length > 0) {
            IntStream.of(finalizable).forEach(counts::increment);
            weak.queue(finalizable);
            IntStream.of(finalizable).forEach(this::restore);
        }
    }

    private void free(int object) {
        int identity = heap.identity(object);
        counts.free(object);
        observer.at(CodePoint.FREE);
        observer.step(() -> "Freed the white " + heap.names().object(identity) + ".");
    }

    private IntStream white(int[] objects) {
        return IntStream.of(objects).filter(object -> !heap.isMarked(object));
    }

    private boolean isGrey(int object) {
        return heap.colour(object) == Colour.GREY;
    }
}
