package org.heapspy.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObjectTextTest {
    @ParameterizedTest
    @CsvSource({
        "Shop.<loader>, the class loader of Shop",
        "Shop$Cart.<module>, the module of Shop$Cart",
        "<loader>, its class loader",
        "Shop.CACHE and Shop.<constants>, Shop.CACHE and the constant pool of Shop",
        "local variable in Shop.<clinit>, local variable in Shop.<clinit>",
        "<local variable in Shop.main>, <local variable in Shop.main>"
    })
    void theJvmsOwnReferencesAreWordedPlainly(String name, String words) {
        assertThat(ObjectText.withHiddenReferencesExplained(name)).isEqualTo(words);
    }
}
