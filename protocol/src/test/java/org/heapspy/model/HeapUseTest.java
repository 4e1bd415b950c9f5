package org.heapspy.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.heapspy.testing.Heaps;
import org.heapspy.testing.Samples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeapUseTest {
    private static final Space BLANK = Space.blank(Heaps.layout(2, Heaps.usedStream(1000)));
    private static final Space SUMMARISED =
            BLANK.withStream(0, new StreamData(new int[] {1, 2}, new long[] {30, 2000}));

    @Test
    void theSpacesSummariesAreAddedUp() {
        assertThat(useOf(SUMMARISED, SUMMARISED)).isEqualTo(new HeapUse(60, 4000, true));
    }

    @Test
    void useIsUnknownUnlessEverySpaceGivesItsPart() {
        var unknown = new HeapUse(Readings.UNKNOWN, Readings.UNKNOWN, true);
        assertThat(useOf(BLANK)).isEqualTo(unknown);
        assertThat(useOf(SUMMARISED, BLANK)).isEqualTo(unknown);
        assertThat(useOf(BLANK.withStream(0, new StreamData(new int[] {5}, null))))
                .isEqualTo(unknown);
        assertThat(useOf(SUMMARISED, BLANK.withStream(0, new StreamData(new int[] {1, 2}, new long[] {-8}))))
                .as("with a summary that has wrapped round")
                .isEqualTo(unknown);
        assertThat(useOf(Space.blank(Heaps.layout(2))).used()).isEqualTo(Readings.UNKNOWN);
    }

    @Test
    void withoutASummaryTheTilesInUseAreAddedUpAndCapacityIsUnknown() {
        Space halfUsed = BLANK.withStream(0, new StreamData(new int[] {5}, null))
                .withControl(new byte[] {ControlBits.USED, ControlBits.UNUSED});
        assertThat(useOf(SUMMARISED, halfUsed)).isEqualTo(new HeapUse(35, Readings.UNKNOWN, true));
    }

    @Test
    void aSpaceWithNoTilesHoldsNothing() {
        assertThat(useOf(SUMMARISED, Space.blank(Heaps.layout(0, Heaps.usedStream(1000)))))
                .isEqualTo(new HeapUse(30, 2000, true));
    }

    @ParameterizedTest
    @ValueSource(strings = {"dummy", "java-server", "mmtk-semispace"})
    void realServersHaveAKnownUse(String capture) {
        assertThat(Samples.decoded(capture).frames)
                .isNotEmpty()
                .allSatisfy(frame -> assertThat(HeapUse.of(frame).used()).isNotNegative());
    }

    private static HeapUse useOf(Space... spaces) {
        return HeapUse.of(new Frame(new Safepoint(0, 0, 0, 0, 0), new long[0], List.of(spaces)));
    }
}
