package org.heapspy.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.heapspy.source.Warning;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WarningTextTest {
    @ParameterizedTest
    @EnumSource(Warning.Kind.class)
    void everyKindIsASentenceEvenWithItsFiguresMissing(Warning.Kind kind) {
        assertThat(WarningText.of(Warning.of(kind, "Some words.", "More words.")))
                .endsWith(".");
        assertThat(WarningText.of(Warning.of(kind).counting(-1, Long.MAX_VALUE)))
                .doesNotContain("null");
    }

    @Test
    void aCutFileSaysHowMuchWasRead() {
        Warning cut = Warning.of(Warning.Kind.FILE_CUT_SHORT, "run.wire");
        assertThat(WarningText.of(cut.counting(1))).isEqualTo("run.wire is cut short. What came before that was read.");
        assertThat(WarningText.of(cut.counting(1200))).endsWith("The 1,200 complete safepoints before that were read.");
        assertThat(WarningText.of(cut.counting(0))).endsWith("What came before that was read.");
        assertThat(WarningText.of(cut)).endsWith("Part of the run may be missing.");
    }

    @Test
    void filesThatWereNotReadAreNamedOrCounted() {
        assertThat(WarningText.of(
                        Warning.of(Warning.Kind.FILES_NOT_READ, "a", "b", "c").counting(1, 1, 5)))
                .startsWith("Read a, but not b, c and 3 more.");
    }

    @Test
    void damageInARecordingNamesTheSafepointsAroundIt() {
        Warning damage = Warning.of(Warning.Kind.RECORDING_RECORD_DAMAGED);
        assertThat(WarningText.of(damage.counting(99, 3, 8))).contains("at byte 99", "after #3 until #8");
        assertThat(WarningText.of(damage.counting(99, -1, -1))).contains("from the start to the end");
    }
}
