package org.heapspy.observe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class UpdateTest {
    private final Property<Integer> first = new Property<>(1);
    private final Property<Integer> second = new Property<>(10);
    private final List<Object> shown = new ArrayList<>();

    @Test
    void runsAtFirstAndThenOncePerRefreshAfterAnyValueThatItReadHasChanged() {
        var update = new Update(() -> shown.add(first.get() + second.get()));
        update.refresh();
        update.refresh();
        first.set(2);
        first.set(3);
        update.refresh();
        second.set(20);
        update.refresh();
        second.set(20);
        update.refresh();
        assertThat(shown).containsExactly(11, 13, 23);
    }

    @Test
    void dependsOnlyOnTheBranchThatItLastTook() {
        var update = new Update(() -> shown.add(first.get() > 1 ? second.get() : 0));
        update.refresh();
        second.set(20);
        update.refresh();
        first.set(2);
        update.refresh();
        second.set(30);
        update.refresh();
        assertThat(shown).containsExactly(0, 20, 30);
    }

    @Test
    void noticesAValueThatAnotherThreadHasChanged() {
        var delivered = new AtomicInteger();
        var update = Update.of(delivered::get, shown::add);
        update.refresh();
        CompletableFuture.runAsync(delivered::incrementAndGet).join();
        update.refresh();
        assertThat(shown).containsExactly(0, 1);
    }

    @Test
    void aDerivedValueThatStaysTheSameCausesNoRun() {
        var update = Update.of(() -> first.get() % 2, odd -> shown.add(odd + second.get()));
        update.refresh();
        first.set(3);
        update.refresh();
        second.set(20);
        update.refresh();
        assertThat(shown).containsExactly(11, 21);
    }

    @Test
    void aReactionFollowsItsOneValueOnly() {
        var update = Update.onChange(first::get, value -> shown.add(value + second.get()));
        update.refresh();
        second.set(20);
        update.refresh();
        first.set(2);
        update.refresh();
        assertThat(shown).containsExactly(11, 22);
    }

    @Test
    void anUpdateThatOnlyAnotherRefreshesIsStillKeptUpToDate() {
        var inner = Update.of(second::get, shown::add);
        var outer = new Update(() -> {
            shown.add(first.get());
            inner.refresh();
        });
        outer.refresh();
        first.set(2);
        outer.refresh();
        second.set(20);
        outer.refresh();
        outer.refresh();
        assertThat(shown).containsExactly(1, 10, 2, 2, 20);
    }

    @Test
    void aComputedValueIsWorkedOutOncePerChangeAndIsAnInputOfItsReaders() {
        var runs = new AtomicInteger();
        var doubled = new Computed<>(() -> {
            runs.incrementAndGet();
            return 2 * first.get();
        });
        var update = new Update(() -> shown.add(doubled.get() + doubled.get()));
        update.refresh();
        first.set(2);
        update.refresh();
        update.refresh();
        assertThat(shown).containsExactly(4, 8);
        assertThat(runs).hasValue(2);
    }

    @Test
    void aFailureIsNotRepeatedUntilAnInputChanges() {
        first.set(0);
        var update = new Update(() -> shown.add(10 / first.get()));
        assertThatThrownBy(update::refresh).isInstanceOf(ArithmeticException.class);
        update.refresh();
        first.set(5);
        update.refresh();
        assertThat(shown).containsExactly(2);
    }
}
