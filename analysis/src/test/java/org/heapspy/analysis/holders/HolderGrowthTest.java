package org.heapspy.analysis.holders;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.heapspy.model.Strength;
import org.junit.jupiter.api.Test;

class HolderGrowthTest {
    private static final long MB = 1 << 20;

    @Test
    void aHolderThatHasStoppedGrowingIsNoLeak() {
        assertThat(leaks(List.of(holder("A", 10, 10)), List.of(holder("A", 20, 20)), List.of(holder("A", 30, 30))))
                .containsExactly("App.A");
        assertThat(leaks(List.of(holder("A", 10, 10)), List.of(holder("A", 30, 30)), List.of(holder("A", 30, 30))))
                .isEmpty();
        assertThat(leaks(
                        List.of(holder("A", 10, 10)),
                        List.of(holder("A", 50, 50)),
                        List.of(holder("A", 5, 5)),
                        List.of(holder("A", 30, 30))))
                .isEmpty();
    }

    @Test
    void growthInTheLastIntervalAloneIsJudgedAsInTwoSnapshots() {
        assertThat(leaks(List.of(), List.of(), List.of(holder("BUFFER", 6, 1)))).isEmpty();
        assertThat(leaks(List.of(), List.of(holder("BUFFER", 3, 1)), List.of(holder("BUFFER", 6, 1))))
                .containsExactly("App.BUFFER");
        assertThat(leaks(List.of(), List.of(), List.of(holder("LATE", 6, 600)))).containsExactly("App.LATE");
    }

    @Test
    void requestsInProgressAreNoLeakButThreadsThatKeepPilingUpAre() {
        assertThat(leaks(List.of(), List.of(), List.of(inThreads(18)))).isEmpty();
        assertThat(leaks(List.of(), List.of(inThreads(9)), List.of(inThreads(18))))
                .hasSize(1);
    }

    @Test
    void aLargeHolderThatGrowsALittleLeaksOnlyIfItGainsEntries() {
        assertThat(leaks(List.of(holder("A", 100, 1000)), List.of(holder("A", 105, 1050))))
                .containsExactly("App.A");
        assertThat(leaks(List.of(holder("A", 100, 1000)), List.of(holder("A", 105, 1000))))
                .isEmpty();
    }

    @Test
    void aSecondPlaceThatPointsIntoAHolderForAWhileIsNoGrowth() {
        assertThat(leaks(List.of(holder("CACHE", 50, 50)), List.of(holder("BORROWER CACHE", 50, 50))))
                .isEmpty();
    }

    @Test
    void theChangesAddUpToTheHeapsWithHoldersThatComeAndGo() {
        HolderGrowth growth = HolderGrowth.of(List.of(
                new HolderGrowth.Sample(List.of(holder("GONE", 7, 1), holder("SAME", 50, 1)), Map.of(), 3 * MB),
                new HolderGrowth.Sample(List.of(holder("NEW", 20, 1), holder("SAME", 50, 1)), Map.of(), MB)));

        assertThat(growth.largest(10))
                .extracting(HolderGrowth.Change::growthBytes)
                .containsExactly(20 * MB, -7 * MB);
        assertThat(growth.growthBytes()).isEqualTo((71 - 60) * MB);
    }

    @SafeVarargs
    private static List<String> leaks(List<Holder>... snapshots) {
        List<HolderGrowth.Sample> samples = new ArrayList<>();
        for (List<Holder> holders : snapshots) {
            samples.add(new HolderGrowth.Sample(holders, Map.of(), 0));
        }
        return HolderGrowth.of(samples).leaks().stream()
                .map(leak -> leak.holder().name())
                .toList();
    }

    private static Holder holder(String fields, long megabytes, long instances) {
        List<Place> named = Stream.of(fields.split(" "))
                .map(field -> new Place(Place.Kind.STATIC_FIELD, "shop.App", field))
                .toList();
        return holder(named, 1, megabytes, instances);
    }

    private static Holder inThreads(int threads) {
        return holder(List.of(new Place(Place.Kind.LOCAL_VARIABLE, "shop.App", "serve")), threads, threads, threads);
    }

    private static Holder holder(List<Place> named, long places, long megabytes, long instances) {
        return new Holder(
                named,
                false,
                Strength.STRONG,
                places,
                instances,
                instances,
                megabytes * MB,
                0,
                "shop.Item",
                instances,
                0,
                0);
    }
}
