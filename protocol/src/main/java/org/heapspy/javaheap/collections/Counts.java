package org.heapspy.javaheap.collections;

import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import org.heapspy.model.Readings;

/** The counts that concurrent collections keep outside a plain field. Each is negative if it cannot be read. */
final class Counts {
    private static final String ATOMIC = "java.util.concurrent.atomic.";

    private Counts() {}

    static IntToLongFunction atomicInteger(JdkClasses jdk, Field counter) {
        Field value = jdk.fieldsOf(ATOMIC + "AtomicInteger").primitive("value");
        return within(counter, jdk.instancesOf(ATOMIC + "AtomicInteger"), value::number);
    }

    static IntToLongFunction longAdder(JdkClasses jdk, Field counter) {
        Fields adder = jdk.fieldsOf(ATOMIC + "LongAdder");
        return within(
                counter,
                jdk.instancesOf(ATOMIC + "LongAdder"),
                striped(jdk, adder.primitive("base"), adder.reference("cells"), ATOMIC + "Striped64$Cell"));
    }

    /** Sums a striped counter: a base, plus the cells that contending threads added to. */
    static IntToLongFunction striped(JdkClasses jdk, Field base, Field cells, String cellClass) {
        IntPredicate isCell = jdk.instancesOf(cellClass);
        Field value = jdk.fieldsOf(cellClass).primitive("value");
        return object -> {
            long sum = base.number(object);
            Slots slots = cells.slots(object);
            for (int at = 0; at < slots.length(); at++) {
                sum += isCell.test(slots.get(at)) ? value.number(slots.get(at)) : 0;
            }
            return sum;
        };
    }

    private static IntToLongFunction within(Field counter, IntPredicate isCounter, IntToLongFunction count) {
        return collection -> isCounter.test(counter.target(collection))
                ? count.applyAsLong(counter.target(collection))
                : Readings.UNKNOWN;
    }
}
