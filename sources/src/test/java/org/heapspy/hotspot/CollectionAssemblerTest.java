package org.heapspy.hotspot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.heapspy.file.Fixtures;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcCollection.Failure;
import org.heapspy.model.GcCollection.Scope;
import org.heapspy.testing.Jdks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same events make the same collections, whichever format tells of them. */
class CollectionAssemblerTest {
    private static final String UNIFIED_CMS = """
            [0.1s][info][gc] Using Concurrent Mark Sweep
            [1.000s][info][gc] GC(0) Pause Initial Mark 45M->45M(61M) 1.000ms
            [2.000s][info][gc] GC(1) Pause Full (%s) 61M->44M(61M) 40.000ms
            [3.000s][info][gc] GC(2) Pause Full (Allocation Failure) 61M->44M(61M) 40.000ms
            """;
    private static final String JDK_8_CMS = """
            1.000: [GC (CMS Initial Mark)  45000K(61000K), 0.0010000 secs]
            2.000: [Full GC (%s)  61000K->44000K(61000K), 0.0400000 secs]
            3.000: [Full GC (Allocation Failure)  61000K->44000K(61000K), 0.0400000 secs]
            """;

    @TempDir
    Path folder;

    /** As {@code CMSCollector::is_external_interruption} decides. */
    @ParameterizedTest
    @CsvSource({
        "Allocation Failure, true",
        "Metadata GC Threshold, true",
        "GCLocker Initiated GC, true",
        "System.gc(), false",
        "Heap Inspection Initiated GC, false"
    })
    void aFullCollectionEndsACmsCycleAndIsAFailureUnlessItWasAskedFor(String cause, boolean fails) throws Exception {
        for (String log : List.of(UNIFIED_CMS, JDK_8_CMS)) {
            assertThat(read(log.formatted(cause)))
                    .as(log)
                    .extracting(GcCollection::scope, GcCollection::failures)
                    .containsExactly(
                            tuple(Scope.MAJOR, Set.of()),
                            tuple(Scope.FULL, fails ? Set.of(Failure.CONCURRENT) : Set.of()),
                            tuple(Scope.FULL, Set.of()));
        }
    }

    @Test
    void aFullCollectionWithNoCauseMayHaveBeenAskedFor() throws Exception {
        assertThat(read(JDK_8_CMS.replace("(%s)", "")))
                .hasSize(3)
                .allMatch(each -> each.failures().isEmpty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
            [0.1s][info][gc] Using Concurrent Mark Sweep
            [1.000s][info][gc] GC(0) Pause Initial Mark 45M->45M(61M) 1.000ms
            [1.500s][info][gc] GC(0) Pause Remark 45M->45M(61M) 1.000ms
            [1.600s][info][gc] GC(0) Concurrent Sweep 90.000ms
            [2.000s][info][gc] GC(1) Pause Full (Allocation Failure) 61M->44M(61M) 40.000ms
            """, """
            1.000: [GC (CMS Initial Mark) [1 CMS-initial-mark: 30000K(40000K)] 45000K(61000K), 0.0010000 secs]
            1.500: [GC (CMS Final Remark) [1 CMS-remark: 30000K(40000K)] 45000K(61000K), 0.0010000 secs]
            1.600: [CMS-concurrent-sweep: 0.090/0.090 secs]
            2.000: [Full GC (Allocation Failure) 2.000: [CMS: 40000K->39000K(40000K), 0.0390000 secs] 61000K->44000K(61000K), 0.0400000 secs]
            """})
    void aFullCollectionAfterTheSweepIsNoFailure(String log) throws Exception {
        assertThat(read(log))
                .extracting(each -> each.pauses().size(), GcCollection::failures)
                .containsExactly(tuple(2, Set.of()), tuple(1, Set.of()));
    }

    @Test
    void aCmsCycleEndsAtItsRemarkWhereNoSweepIsLogged() throws Exception {
        assertThat(read("""
                        1.000: [GC 45000K(61000K), 0.0010000 secs]
                        1.500: [GC 46000K(61000K), 0.0010000 secs]
                        2.000: [GC 40000K->30000K(61000K), 0.0100000 secs]
                        3.000: [GC 45000K(61000K), 0.0010000 secs]
                        """))
                .extracting(each ->
                        each.pauses().stream().map(GcCollection.Pause::name).toList())
                .containsExactly(
                        List.of("Pause Initial Mark", "Pause Remark"),
                        List.of("Pause Young"),
                        List.of("Pause Initial Mark"));
    }

    @Test
    void aG1CycleOutlastsAFullCollectionAndEndsWhenTheNextStarts() throws Exception {
        assertThat(read("""
                        [0.1s][info][gc] Using G1
                        [1.000s][info][gc] GC(1) Concurrent Mark Cycle
                        [1.100s][info][gc] GC(2) Pause Full (G1 Compaction Pause) 61M->44M(61M) 40.000ms
                        [1.200s][info][gc] GC(1) Pause Remark 45M->45M(61M) 1.000ms
                        [2.000s][info][gc] GC(3) Concurrent Mark Cycle
                        [2.100s][info][gc] GC(4) Pause Young (Normal) (G1 Evacuation Pause) 50M->44M(61M) 4.000ms
                        [2.200s][info][gc] GC(3) Concurrent Mark Cycle 200.000ms
                        """))
                .allMatch(each -> each.failures().isEmpty())
                .extracting(GcCollection::gcId)
                .containsExactly(2L, 1L, 4L, 3L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
            [0.1s][info][gc] Using Shenandoah
            [1.000s][info][gc] Trigger: Metadata GC Threshold
            [1.001s][info][gc] GC(0) Concurrent reset 1.000ms
            [1.002s][info][gc] Trigger: Handle Allocation Failure
            [1.100s][info][gc] GC(1) Pause Degenerated GC (Outside of Cycle) 60M->40M(64M) 90.000ms
            [2.001s][info][gc] GC(2) Concurrent reset 1.000ms
            [2.003s][info][gc] GC(2) Pause Init Mark 1.000ms
            [300.0s][info][gc] Concurrent uncommit 40M->40M(48M) 1.000ms
            """, """
            Trigger: Metadata GC Threshold
            1.000: [Concurrent reset 60M->60M(64M), 1.000 ms]
            Trigger: Handle Allocation Failure
            1.010: [Pause Degenerated GC (Outside of Cycle) 60M->40M(64M), 90.000 ms]
            2.000: [Concurrent reset 40M->40M(64M), 1.000 ms]
            2.002: [Pause Init Mark, 1.000 ms]
            300.000: [Concurrent uncommit 40M->40M(48M), 1.000 ms]
            """})
    void aShenandoahTriggerIsTheCauseOfOneCycleAndUncommittingIsPartOfNone(String log) throws Exception {
        assertThat(read(log))
                .extracting(GcCollection::causeText, GcCollection::failures, GcCollection::endMicros)
                .containsExactly(
                        tuple("Metadata GC Threshold", Set.of(), 1_001_000L),
                        tuple("Allocation Failure", Set.of(Failure.CONCURRENT), 1_100_000L),
                        tuple("", Set.of(), 2_003_000L));
    }

    @Test
    void aDegeneratedCycleThatIsUpgradedIsAFullCollection() throws Exception {
        String log = """
                [0.1s][info][gc] Using Shenandoah
                [1.050s][info][gc] GC(0) Cancelling GC: Upgrade To Full GC
                [1.100s][info][gc] GC(0) Pause Degenerated GC (Mark) 60M->59M(64M) 90.000ms
                [2.100s][info][gc] GC(1) Pause Degenerated GC (Mark) 60M->40M(64M) 90.000ms
                """;
        assertThat(read(log))
                .extracting(GcCollection::scope)
                .containsExactly(GcCollection.Scope.FULL, GcCollection.Scope.MAJOR);
    }

    @Test
    void aCycleWhoseEndIsNotRecordedIsNamedAsInALog() throws Exception {
        Jdks.runLoad(
                Jdks.OURS,
                folder,
                "-XX:+UseG1GC -XX:+ExplicitGCInvokesConcurrent -Xmx64m"
                        + " -XX:StartFlightRecording=filename=run.jfr,+jdk.GarbageCollection#enabled=false",
                "1 2 explicit");

        assertThat(Fixtures.read(folder.resolve("run.jfr")).reports(GcCollection.class))
                .extracting(GcCollection::name, GcCollection::scope)
                .containsOnly(tuple("Concurrent cycle", Scope.MAJOR));
    }

    private List<GcCollection> read(String log) throws Exception {
        return Fixtures.read(folder, log.getBytes(UTF_8)).reports(GcCollection.class);
    }
}
