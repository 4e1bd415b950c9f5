package org.heapspy.sim.collector;

import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;
import org.heapspy.sim.heap.Heap;

/** One collection of the young objects, which assumes that every old object is live. */
final class MinorCollection implements WeakReferences.Trace {
    private final Heap heap;
    private final Observer observer;
    private final Generations areas;
    private final Tuning tuning;
    private final CheneyScan kept;
    private final CheneyScan promoted;

    MinorCollection(Heap heap, Observer observer, Generations areas, Tuning tuning) {
        this.heap = heap;
        this.observer = observer;
        this.areas = areas;
        this.tuning = tuning;
        areas.survivors.flip();
        kept = new CheneyScan(heap, observer, areas.survivors.to(), "tospace");
        promoted = new CheneyScan(heap, observer, areas.mature, areas.mature.name());
    }

    /** Runs the collection, and returns a caption that sums it up. */
    String collect() {
        heap.updateRoots(this::reach);
        observer.at(CodePoint.COPY_ROOTS);
        observer.phaseEnds(SimEvent.ROOTS, "Copied the young objects that the roots point to: " + copied() + ".");
        int[] dirty = areas.cards.starts();
        areas.cards.clear();
        Arrays.stream(dirty).forEach(this::scanCard);
        observer.at(CodePoint.SCAN_REMEMBERED);
        observer.phaseEnds(
                SimEvent.CARDS,
                "Scanned " + areas.rememberedText(dirty.length) + " for references from old to young. Copied so far: "
                        + copied() + ".");
        drain();
        new WeakReferences(heap, observer).process(this);
        observer.at(CodePoint.COPIED);
        if (tuning.barrier() == Barrier.OFF) {
            observer.traceEnds(this::isCondemned);
        }
        observer.phaseEnds(
                SimEvent.SCAN,
                "The scan has caught up at " + Bytes.text(kept.copiedBytes() + promoted.copiedBytes())
                        + ", so the nursery can be reused.");
        areas.nursery.release();
        areas.survivors.releaseFrom();
        kept.whiten();
        promoted.whiten();
        observer.promoted(promoted.copiedBytes());
        observer.at(CodePoint.RELEASE);
        return Bytes.text(kept.copiedBytes()) + " stays young, and " + Bytes.text(promoted.copiedBytes())
                + " was promoted" + promotedGarbageText() + ".";
    }

    @Override
    public void drain() {
        while (!kept.hasCaughtUp() || !promoted.hasCaughtUp()) {
            if (kept.hasCaughtUp()) {
                areas.remember(promoted.scanNext(this::reach));
            } else {
                kept.scanNext(this::reach);
            }
        }
    }

    @Override
    public boolean hasReached(int object) {
        return !isCondemned(object) || heap.isOldCopy(object);
    }

    /** Describes the scan queue of each area that has received copies. */
    void describe(CollectorStateBuilder state) {
        Stream.of(kept, promoted).filter(scan -> scan.copiedBytes() > 0).forEach(scan -> scan.describe(state));
    }

    private void scanCard(int card) {
        heap.forEachObject(Math.max(card, areas.mature.start()), card + areas.cards.size(), object -> {
            // Skip objects that were just promoted: the Cheney scan will reach them.
            if (!heap.isMarked(object)) {
                heap.updateReferences(object, this::reach);
                areas.remember(object);
                observer.count(Observer.Work.TRACE, object);
            }
        });
    }

    private boolean isCondemned(int object) {
        return areas.nursery.contains(object) || areas.survivors.from().contains(object);
    }

    @Override
    public int reach(int object) {
        // Without a barrier, a dead old object may point to where a young one once was.
        if (!isCondemned(object) || !heap.isObject(object)) {
            return object;
        } else if (heap.forwarding(object) != Heap.NULL) {
            return heap.forwarding(object);
        }
        heap.incrementAge(object);
        boolean staysYoung = heap.age(object) < tuning.tenure()
                && heap.bytesOf(object) <= areas.survivors.to().freeBytes();
        return (staysYoung ? kept : promoted).copy(object);
    }

    private String copied() {
        return heap.names().areScripted()
                ? CaptionText.objects(heap, IntStream.concat(kept.identities(), promoted.identities()))
                : Bytes.text(kept.copiedBytes() + promoted.copiedBytes());
    }

    private String promotedGarbageText() {
        var dead = new LongAdder();
        promoted.forEachCopy(object -> dead.add(heap.reachability().isLive(object) ? 0 : heap.bytesOf(object)));
        return dead.sum() == 0
                ? ""
                : ", of which " + Bytes.text(dead.sum()) + " was dead, but held by dead old objects";
    }
}
