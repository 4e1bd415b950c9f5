package org.heapspy.sim.collector;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.heapspy.sim.heap.Heap;

/**
 * Two workers, each with its own stack. A worker whose stack is empty steals the other's oldest object. The workers
 * strictly alternate, so every run is the same.
 */
final class WorkStealing implements GreyObjects {
    private final Heap heap;
    private final Observer observer;
    private final List<Deque<Integer>> stacks = List.of(new ArrayDeque<>(), new ArrayDeque<>());
    private int worker;
    private int next;
    private boolean isAlongside;

    WorkStealing(Heap heap, Observer observer) {
        this.heap = heap;
        this.observer = observer;
    }

    @Override
    public void add(int object) {
        stacks.get(worker).push(object);
    }

    @Override
    public int take() {
        int waiting = next;
        Deque<Integer> other = stacks.get(1 - waiting);
        // Never steal the other worker's last object, which it is about to take itself.
        if (stacks.get(waiting).isEmpty() && other.size() > 1) {
            int stolen = other.removeLast();
            stacks.get(waiting).push(stolen);
            observer.at(CodePoint.STEAL);
            observer.step(() -> "Worker " + (waiting + 1) + " has nothing to do, so it steals "
                    + CaptionText.object(heap, stolen) + " from the bottom of worker " + (2 - waiting) + "'s stack.");
        }
        worker = stacks.get(waiting).isEmpty() ? 1 - waiting : waiting;
        next = 1 - worker;
        isAlongside = worker == 1 && waiting == 1;
        return stacks.get(worker).pop();
    }

    @Override
    public int size() {
        return stacks.get(0).size() + stacks.get(1).size();
    }

    @Override
    public String code() {
        return """
              shade what the roots point to | SHADE_ROOTS
              each worker, while any is grey:
                if its own stack is empty:
                  steal the other's oldest | STEAL
                pop o; shade what o points to
                make o black | BLACKEN
              what is still white is garbage | MARKED
            """;
    }

    @Override
    public void describe(CollectorStateBuilder state) {
        state.objects("Worker 1's stack", stacks.get(0));
        state.objects("Worker 2's stack", stacks.get(1));
    }

    @Override
    public String scanned() {
        return "Worker " + (worker + 1) + " scanned";
    }

    @Override
    public Observer.Work work() {
        return isAlongside ? Observer.Work.TRACE_IN_PARALLEL : Observer.Work.TRACE;
    }
}
