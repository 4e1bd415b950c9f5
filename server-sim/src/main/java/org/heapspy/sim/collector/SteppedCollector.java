package org.heapspy.sim.collector;

import org.heapspy.model.GcCollection;

/** A collector whose whole cycle is made of steps, between which the program can run. */
abstract class SteppedCollector implements Collector {
    abstract void begin(GcCollection.Scope scope, String caption);

    /** Does an amount of work in proportion to {@code bytes}, within one phase. */
    abstract void advance(long bytes);

    abstract boolean isUnderWay();

    @Override
    public boolean collect(String reason) {
        finish(reason);
        begin(GcCollection.Scope.FULL, reason);
        return finish(reason);
    }

    @Override
    public boolean start(String reason) {
        finish(reason);
        begin(GcCollection.Scope.MAJOR, reason + " The program will keep running between its steps.");
        return true;
    }

    @Override
    public boolean step() {
        boolean underWay = isUnderWay();
        advance(1);
        return underWay;
    }

    @Override
    public boolean finish(String reason) {
        while (isUnderWay()) {
            advance(Integer.MAX_VALUE);
        }
        return true;
    }
}
