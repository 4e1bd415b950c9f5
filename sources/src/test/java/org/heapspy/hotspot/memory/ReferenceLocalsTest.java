package org.heapspy.hotspot.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ReferenceLocalsTest {
    @Test
    void wideParametersTakeTwoSlotsAndArraysAreReferences() {
        assertThat(ReferenceLocals.ofParameters("(JLa/LD;[[DI[Lb;)Lc;", false)).isEqualTo(0b1011001);
        assertThat(ReferenceLocals.ofParameters("(DLa;)V", true)).isEqualTo(0b100);
    }

    @Test
    void aLocalThatOnlyOnePathSetsIsNoReferenceWhereThePathsJoin() {
        // iload_0, ifeq 6, aconst_null, astore_1; aconst_null, astore_2, return
        long[] references = of("1a 990005 01 4c 01 4d b1", List.of(), 0);
        assertThat(references[6]).isZero();
        assertThat(references[8]).isEqualTo(0b100);
    }

    @Test
    void aLongOverwritesTwoLocalsAndAHandlerSeesThat() {
        // lconst_0, lstore_0, nop, return; athrow
        long[] references = of("09 3f 00 b1 bf", List.of(new ReferenceLocals.Handler(0, 3, 4)), 0b111);
        assertThat(references).containsExactly(0b111, 0b111, 0b100, 0b100, 0b100);
    }

    @Test
    void everyCaseOfASwitchIsReached() {
        // A tableswitch and a lookupswitch with one case each, and two returns.
        assertThat(of("aa000000 00000014 00000007 00000007 00000015 b1 b1", List.of(), 1))
                .endsWith(1, 1);
        assertThat(of("e5000000 00000014 00000001 00000007 00000015 b1 b1", List.of(), 1))
                .endsWith(1, 1);
    }

    @Test
    void nothingIsCertainInCodeWithABreakpointOrAJumpOutOfIt() {
        assertThat(of("00 ca b1", List.of(), 1)).containsOnly(0);
        assertThat(of("00 a7ff00", List.of(), 1)).containsOnly(0);
    }

    @Test
    void randomBytesAreSurvived() {
        var random = new Random(1);
        for (int trial = 0; trial < 5000; trial++) {
            byte[] code = new byte[random.nextInt(40)];
            random.nextBytes(code);
            assertThat(ReferenceLocals.of(code, List.of(), random.nextLong())).hasSize(code.length);
        }
    }

    private static long[] of(String hex, List<ReferenceLocals.Handler> handlers, long parameters) {
        return ReferenceLocals.of(HexFormat.of().parseHex(hex.replace(" ", "")), handlers, parameters);
    }
}
