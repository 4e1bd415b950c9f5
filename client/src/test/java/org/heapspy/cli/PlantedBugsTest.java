package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.heapspy.testing.Programs;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@code programs/collectors.c}, which knows the first bad safepoint by a check of its own. */
@Tag("slow")
class PlantedBugsTest {
    private static final int SEEDS_OF_A_BUG = 4;
    private static final int SEEDS_OF_A_SOUND_COLLECTOR = 20;

    @TempDir
    static Path folder;

    private static Path program;

    private record Outcome(long firstBad, List<JsonNode> findings) {}

    @BeforeAll
    static void build() throws IOException {
        program = Programs.build(
                Programs.SANITIZED, Path.of("src/test/resources/programs/collectors.c"), folder.resolve("collectors"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            copying     ; missed-root           ; A stale pointer|was freed     ; root stack.0. .* this root was not updated
            copying     ; missed-field          ; A stale pointer|was freed     ; field left of .* this field was not updated
            copying     ; weak-not-updated      ; A stale pointer               ; field cache of .* has moved to .* this field was not updated
            copying     ; no-forwarding         ; copied twice                  ; the forwarding address was not stored
            copying     ; wrong-forwarding      ; changed a pointer's target    ; root stack.1. .* the collector wrote a wrong address
            copying     ; copy-too-long         ; Objects overlap               ; has a size of 80 bytes, and overlaps .* its size is miscalculated
            copying     ; unrooted-local        ; A stale pointer               ; has moved to .* a variable that is not a root
            copying     ; uninitialised-field   ; A pointer to no object        ; field left of .* 0xdeadbeefdeadbee0.* not initialised
            mark-sweep  ; unmarked-root         ; still white                   ; root stack.0. .* this root was not traced
            mark-sweep  ; mark-stack-overflow   ; still white                   ; before scanning the grey object
            mark-sweep  ; no-barrier            ; still white                   ; missed the write barrier
            mark-sweep  ; sweep-frees-marked    ; A reachable object was freed  ; which has been freed.* freed though it was marked
            mark-sweep  ; weak-not-cleared      ; A reachable object was freed  ; field cache of .* is weak, and was not cleared
            mark-sweep  ; freed-by-hand         ; A reachable object was freed  ; freed while it was still in use
            mark-sweep  ; interior-pointer      ; into the middle of an object  ; 8 bytes into
            mark-sweep  ; header-overwritten    ; an impossible size            ; a size of 0 bytes
            mark-sweep  ; ring-in-object-list   ; Objects overlap               ; an object was listed twice
            generational; no-barrier            ; is not in the remembered set  ; missed the write barrier
            generational; remembered-set-ignored; A stale pointer|was freed     ; this field was not updated
            generational; missed-root           ; A stale pointer|was freed     ; root stack.0. .* this root was not updated
            """)
    void aBugIsCaughtAtItsSafepointByItsName(String collector, String bug, String title, String evidence)
            throws IOException {
        for (int seed = 1; seed <= Integer.getInteger("seeds", SEEDS_OF_A_BUG); seed++) {
            Outcome outcome = run(collector, bug, seed);

            assertThat(outcome.firstBad).as("%s bites with seed %d", bug, seed).isPositive();
            assertThat(outcome.findings).as("seed %d", seed).singleElement().satisfies(finding -> {
                assertThat(finding.get("rule").asText()).isEqualTo("heap-corruption");
                assertThat(finding.get("severity").asText()).isEqualTo("problem");
                assertThat(finding.get("safepoint").asLong()).as("%s", finding).isEqualTo(outcome.firstBad);
                assertThat(finding.get("title").asText()).as("%s", finding).containsPattern(title);
                assertThat(finding.get("evidence").asText()).containsPattern(evidence);
            });
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"copying", "mark-sweep", "generational"})
    void aSoundCollectorPassesWhateverTheSeed(String collector) throws IOException {
        for (int seed = 1; seed <= Integer.getInteger("seeds", SEEDS_OF_A_SOUND_COLLECTOR); seed++) {
            assertThat(run(collector, "none", seed)).as("seed %d", seed).isEqualTo(new Outcome(-1, List.of()));
        }
    }

    /** Every other seed gives ids. */
    private static Outcome run(String collector, String bug, int seed) throws IOException {
        var command = new ProcessBuilder(
                program.toString(), collector, bug, Integer.toString(seed), seed % 2 == 0 ? "ids" : "no-ids");
        command.environment().put("ASAN_OPTIONS", "detect_leaks=0");
        Process host = command.redirectErrorStream(true).start();
        try (BufferedReader printed = host.inputReader(UTF_8)) {
            List<JsonNode> findings =
                    CommandResult.of("export", "127.0.0.1:" + printed.readLine(), "--table", "findings").rows().stream()
                            .filter(finding -> Set.of("heap-corruption", "crash")
                                    .contains(finding.get("rule").asText()))
                            .toList();
            return new Outcome(Long.parseLong(printed.lines().collect(Collectors.joining("\n"))), findings);
        } finally {
            host.destroyForcibly();
        }
    }
}
