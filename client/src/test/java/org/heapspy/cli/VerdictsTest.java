package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real JVMs' logs whose figures are easy and whose verdicts are not. */
class VerdictsTest {
    @TempDir
    Path folder;

    @Test
    void aPinnedRegionIsNoLackOfRoom() throws IOException {
        assertThat(Verdicts.of("verdicts/pinned.log.gz").troubles()).isEmpty();
    }

    @Test
    @Tag("slow")
    void aFlightRecordingTellsPinnedRegionsFromALackOfRoom() throws IOException {
        Path pinned = record(25, "Pin", "-XX:+UseG1GC -Xmx128m -Xlog:gc:file=gc.log", "");
        assertThat(folder.resolve("gc.log")).content(UTF_8).contains("Evacuation Failure: Pinned");
        assertThat(Verdicts.of(pinned).all("evacuation-failure")).isEmpty();
        Verdicts full = Verdicts.of(record(25, "Deaths", "-XX:+UseG1GC -Xmx64m", "request"));
        assertThat(full.troubles()).startsWith("problem out-of-memory");
        assertThat(full.all("evacuation-failure")).hasSize(1);
    }

    @Test
    void aConcurrentSystemGcIsANote() throws IOException {
        Verdicts verdicts = Verdicts.of("verdicts/explicit-zgc.log.gz");
        assertThat(verdicts.troubles()).isEmpty();
        assertThat(verdicts.text("explicit-gc", "severity")).isEqualTo("note");
        assertThat(verdicts.flags("explicit-gc")).isEmpty();
    }

    @Test
    void onePieceOfWorkThatFillsTheHeapIsNoLeakAndNeedsNoLargerHeap() throws IOException {
        Verdicts verdicts = Verdicts.of("verdicts/one-request.log.gz");
        assertThat(verdicts.troubles()).containsExactly("problem out-of-memory", "problem evacuation-failure");
        assertThat(verdicts.text("out-of-memory", "evidence"))
                .contains("254 MB of 256 MB", "fell to 28 MB", "a single task");
        assertThat(verdicts.allAdvice()).doesNotContain("-Xmx");
    }

    @Test
    void exhaustedMetaspaceIsNamedAndGetsNoThreshold() throws IOException {
        Verdicts verdicts = Verdicts.of("verdicts/metaspace-exhausted.log.gz");
        assertThat(verdicts.troubles()).containsExactly("problem out-of-memory");
        assertThat(verdicts.text("out-of-memory", "title")).contains("Metaspace");
        assertThat(verdicts.allAdvice()).doesNotContain("-XX:MetaspaceSize");
    }

    @Test
    void allocationsThatTheGcLockerFailsAreAProblem() throws IOException {
        Verdicts verdicts = Verdicts.of("verdicts/gc-locker.log.gz");
        assertThat(verdicts.troubles()).containsExactly("problem gc-locker");
        assertThat(verdicts.text("gc-locker", "evidence")).contains("29 allocations failed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rotated-no-header", "large-regions.log"})
    void withNoLimitAndNoRegionSizeKnownThereIsNoFigureForEither(String sample) throws IOException {
        Verdicts verdicts = Verdicts.of("verdicts/" + sample);
        assertThat(verdicts.troubles()).containsExactly("warning humongous");
        assertThat(verdicts.allAdvice()).doesNotContain("-Xmx", "G1HeapRegionSize=");
    }

    @Test
    void g1IsNeverToldToFixItsYoungSpace() throws IOException {
        Verdicts verdicts = Verdicts.of("verdicts/promotion-g1.log.gz");
        assertThat(verdicts.flags("premature-promotion")).containsExactly("-Xmx1g");
        assertThat(verdicts.allAdvice()).doesNotContain("-Xmn");
    }

    @ParameterizedTest
    @CsvFileSource(files = "../sources/src/test/resources/deaths/expected.tsv", delimiter = '\t', numLinesToSkip = 1)
    void eachWayToRunOutIsToldFromTheOthersAndFromASoftCache(String file, String rule, String title, String evidence)
            throws IOException {
        Verdicts verdicts = Verdicts.of("deaths/" + file);
        assertThat(verdicts.troubles()).startsWith("problem " + rule);
        assertThat(verdicts.text(rule, "title")).contains(title);
        assertThat(verdicts.text(rule, "evidence")).contains(evidence);
        assertThat(verdicts.troubles().contains("problem leak")).isEqualTo(file.startsWith("leak"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space | ran out of heap",
                "Terminating due to java.lang.OutOfMemoryError: Compressed class space | ran out of Metaspace",
                "Caused by: java.lang.OutOfMemoryError: Cannot reserve 8 bytes of direct buffer memory | direct buffers",
                "java.lang.OutOfMemoryError: unable to create native thread | native memory or threads",
                "Exception: java.lang.OutOfMemoryError thrown from the UncaughtExceptionHandler | ran out of memory"
            })
    void theJvmsOwnMessageNamesWhatRanOut(String message, String title) throws IOException {
        for (String sample : List.of("healthy-g1-jdk17", "explicit-serial-jdk8")) {
            assertThat(Verdicts.of(withLine(sample, message)).text("out-of-memory", "title"))
                    .contains(title);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Picked up JAVA_TOOL_OPTIONS: -XX:+ExitOnOutOfMemoryError",
                "[9.0s][info][class,load] java.lang.OutOfMemoryError source: shared objects file",
                "  91:             8            320  java.lang.OutOfMemoryError"
            })
    void theErrorsNameAloneIsNoDeath(String line) throws IOException {
        assertThat(Verdicts.of(withLine("healthy-g1-jdk17", line)).troubles()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"field/zgc-plain.log.gz", "ailments/crowded-g1-jdk8.log.gz"})
    void aPromotionRateThatTheSourceCannotSupportIsUnknown(String sample) throws IOException {
        JsonNode figures = Verdicts.infoOn(Verdicts.SAMPLES.resolve(sample)).get("figures");
        assertThat(figures.has("liveBytes")).isTrue();
        assertThat(figures.has("promotionBytesPerSecond")).isFalse();
    }

    @Test
    void zgcsLiveSetIsWhatItMarkedAndNotWhatWasAllocatedMeanwhile() throws IOException {
        assertThat(Verdicts.infoOn(Verdicts.SAMPLES.resolve("ailments/crowded-zgc-jdk25.log.gz"))
                                .at("/figures/liveBytes")
                                .asLong()
                        >> 20)
                .isBetween(40L, 55L);
    }

    @Test
    void aFlightRecordingOfCollectionsAloneIsNotEmpty() throws IOException {
        Path recording = folder.resolve("collections.jfr");
        try (var only = new jdk.jfr.Recording()) {
            only.enable("jdk.GarbageCollection");
            only.start();
            IntStream.range(0, 3).forEach(call -> System.gc());
            only.stop();
            only.dump(recording);
        }
        JsonNode info = Verdicts.infoOn(recording);
        assertThat(info.at("/collections/full").asInt()).isGreaterThanOrEqualTo(3);
        assertThat(info.at("/pauses/count").asInt()).isGreaterThanOrEqualTo(3);
        assertThat(info.get("warnings")).isEmpty();
    }

    @Test
    void aCyclesPauseIsItsLongest() {
        assertThat(check("verdicts/long-remark.log", "gc.scope = major and gc.pause > 200ms")
                        .out())
                .contains("holds at 1 safepoint");
        assertThat(check("verdicts/long-remark.log", "gc.scope = major and gc.pause < 200ms")
                        .status())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource({"verdicts/long-remark.log, gc.promoted", "field/zgc-plain.log.gz, gc.pause"})
    void aNameThatTheSourceNeverGivesCannotPass(String sample, String name) {
        CommandResult result = check(sample, name + " > 1");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).startsWith("cannot tell: ").contains("never gives " + name);
    }

    @ParameterizedTest
    @CsvSource({"heap.used < 80%, 2", "gc.pause > 2MB, 2", "heap.used > 80% * heap.capacity, 0"})
    void aConditionThatComparesUnlikeThingsIsRefused(String condition, int status) {
        assertThat(check("verdicts/long-remark.log", condition).status()).isEqualTo(status);
    }

    @Test
    void aLiveSourceIsLeftAtTheFirstHit() {
        CommandResult result = CommandResult.of("check", "sim:semispace,step=collection", "--when", "gc.id = 2");
        assertThat(result.status()).isEqualTo(3);
        assertThat(result.out()).matches("gc.id = 2: holds at #\\d+\\.\n");
    }

    private static CommandResult check(String sample, String condition) {
        return CommandResult.of("check", Verdicts.SAMPLES.resolve(sample), "--when", condition);
    }

    private Path withLine(String ailment, String line) throws IOException {
        return Files.write(
                folder.resolve("gc.log"),
                Stream.concat(Verdicts.linesOf("ailments/" + ailment + ".log.gz").stream(), Stream.of(line))
                        .toList());
    }

    private Path record(int jdk, String program, String options, String argument) throws IOException {
        Path recording = folder.resolve(program + ".jfr");
        List<String> command = new ArrayList<>(
                List.of(Jdks.of(jdk).resolve("bin/java").toString(), "-XX:StartFlightRecording:filename=" + recording));
        command.addAll(List.of(options.split(" ")));
        command.addAll(List.of(
                Verdicts.SAMPLES
                        .resolve("deaths/" + program + ".java")
                        .toAbsolutePath()
                        .toString(),
                argument));
        Programs.output(new ProcessBuilder(command).directory(folder.toFile()));
        return recording;
    }

    @Test
    void aLeakStaysInDoubtBetweenTheFirstCollectionsOfTheOldSpaceAndItsProof() {
        CommandResult result = CommandResult.of("check", Verdicts.SAMPLES.resolve("early-leak-g1-jdk17.log.gz"));

        assertThat(result.status()).isZero();
        assertThat(result.err()).contains("Cannot tell: is there a leak?");
    }
}
