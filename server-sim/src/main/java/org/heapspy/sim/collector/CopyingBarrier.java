package org.heapspy.sim.collector;

import org.heapspy.sim.heap.Heap;

/** The barrier that keeps the program from using old copies during a {@link Relocation}. */
record CopyingBarrier(Barrier kind, Heap heap, Observer observer) {
    String code() {
        return switch (kind) {
            case LOAD -> """
                read(o, field): | READ
                  if its target is to move: copy it | FORWARD
                  repair the field; use the copy | HEAL
                write(o, field, new): | WRITE
                """;
            case BAKER -> """
                read(o, field): | READ
                  if its target is to move: copy it | FORWARD
                  use the copy | HEAL
                write(o, field, new): | WRITE
                """;
            case BROOKS -> """
                read(o, field): | READ
                  go through o's forwarding pointer | HEAL
                write(o, field, new): | WRITE
                  copy o and new first; use the copies | FORWARD
                """;
            default -> """
                read(o, field):
                  take what is there, even if stale | READ
                write(o, field, new):
                  write to o, even to an old copy | WRITE
                """;
        };
    }

    /** Whether the roots must be updated before the program runs. Brooks's barrier lets the program hold old copies. */
    boolean needsRootsFirst() {
        return kind != Barrier.BROOKS;
    }

    int loaded(Relocation relocation, int owner, int slot, int target) {
        if (kind != Barrier.LOAD && kind != Barrier.BAKER) {
            return target;
        }
        int copy = forward(relocation, target, CodePoint.HEAL);
        if (copy != target && kind == Barrier.LOAD) {
            heap.setReference(owner, slot, copy);
            observer.barrier(
                    CodePoint.HEAL,
                    () -> "It repaired " + CaptionText.field(heap, owner, slot) + ", so the next read is fast.");
        }
        return copy;
    }

    int forReading(Relocation relocation, int object) {
        return switch (kind) {
            case LOAD, BAKER -> readPointerTo(relocation, object);
            case BROOKS -> relocation.isToBeCopied(object) ? object : forward(relocation, object, CodePoint.HEAL);
            default -> object;
        };
    }

    int forWriting(Relocation relocation, int object) {
        return switch (kind) {
            case LOAD, BAKER -> readPointerTo(relocation, object);
            case BROOKS -> forward(relocation, object, CodePoint.FORWARD);
            default -> object;
        };
    }

    /** A scenario can name an object that it has not read. A real program would have passed the read barrier for it. */
    private int readPointerTo(Relocation relocation, int object) {
        if (relocation.isToBeCopied(object) || heap.current(object) != object) {
            observer.barrier(
                    CodePoint.READ,
                    () -> "The program had to read a pointer to " + CaptionText.object(heap, heap.current(object))
                            + ".");
        }
        return forward(relocation, object, CodePoint.HEAL);
    }

    private int forward(Relocation relocation, int object, CodePoint following) {
        boolean copies = relocation.isToBeCopied(object);
        int copy = relocation.forward(object);
        if (copy != object) {
            observer.barrier(
                    copies ? CodePoint.FORWARD : following,
                    () -> copies
                            ? "The barrier copied " + CaptionText.object(heap, copy) + " first."
                            : "The barrier followed the old copy of " + CaptionText.object(heap, copy)
                                    + " to the new one.");
        }
        return copy;
    }
}
