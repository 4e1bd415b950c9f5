package org.heapspy.analysis.conditions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.heapspy.testing.Heaps;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionLimitsTest {
    @ParameterizedTest
    @ValueSource(strings = {"not ", "- "})
    void prefixesNestFiftyDeepAsBracketsDo(String prefix) {
        var vocabulary = new Vocabulary(Heaps.run(4), List.of());

        assertThat(new Condition(prefix.repeat(50) + "time < 0", vocabulary).readsSafepoint())
                .isTrue();
        assertThatThrownBy(() -> new Condition(prefix.repeat(51) + "time < 0", vocabulary))
                .hasMessageContaining("at most 50 deep");
    }
}
