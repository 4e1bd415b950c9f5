package org.heapspy.sim.collector;

import org.heapspy.sim.heap.AddressStack;

/** The grey objects of a single worker, taken last in, first out. */
final class MarkStack implements GreyObjects {
    private final AddressStack stack = new AddressStack();

    @Override
    public void add(int object) {
        stack.push(object);
    }

    @Override
    public int take() {
        return stack.pop();
    }

    @Override
    public int size() {
        return stack.size();
    }

    @Override
    public String code() {
        return Pseudocode.MARK;
    }

    @Override
    public void describe(CollectorStateBuilder state) {
        state.objects("Mark stack", stack.stream(), stack.size());
    }
}
