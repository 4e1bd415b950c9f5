package org.heapspy.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.heapspy.analysis.findings.Result;
import org.junit.jupiter.api.Test;

class WordingTest {
    @Test
    void everyResultOfEveryRuleHasWords() {
        assertThat(Wording.wordedResults()).isEqualTo(Set.of(Result.class.getPermittedSubclasses()));
    }
}
