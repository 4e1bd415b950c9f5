package org.heapspy.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.resultOf;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TaskTest {
    @Test
    void aCancelledTaskIsOverAtOnceAndItsWorkStopsAtItsNextProgress() {
        var notice = new CompletableFuture<String>();
        var stopped = new CompletableFuture<Boolean>();
        var slowStep = new CompletableFuture<Void>();
        var task = new Task("Saving", notice::complete);
        task.start(
                progress -> {
                    slowStep.join();
                    try {
                        progress.reached(1);
                        stopped.complete(false);
                    } catch (CancellationException e) {
                        stopped.complete(true);
                    }
                    return () -> {};
                },
                warning -> {});

        task.cancel();

        assertThat(task.isFinished()).isTrue();
        assertThat(resultOf("the notice", notice)).isEqualTo("Saving was cancelled.");
        slowStep.complete(null);
        assertThat(resultOf("the work to go on", stopped)).isTrue();
    }
}
