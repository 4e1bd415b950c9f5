package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.testing.Jdks;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

@Tag("slow")
class SuggestedFlagsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvFileSource(files = "../sources/src/test/resources/ailments/expected.tsv", delimiter = '\t', numLinesToSkip = 1)
    void theJdkOfALogAcceptsTheFlagsThatAreSuggestedForIt(String file) throws Exception {
        Path jdk = Jdks.of(Integer.parseInt(file.replaceAll(".*jdk|\\..*", "")));
        for (JsonNode finding : Verdicts.of("ailments/" + file).rows()) {
            List<String> flags = new ArrayList<>();
            finding.path("flags").forEach(flag -> flags.add(flag.asText()));
            assertStarts(jdk, flags);
        }
    }

    @Test
    void aSwitchToG1TurnsOffEveryOptionThatChoosesAnotherCollector() throws Exception {
        List<String> fromParallel = Verdicts.of("verdicts/long-pause-jdk8.log").flags("long-pause");
        assertThat(fromParallel).containsExactly("-XX:-UseParallelGC", "-XX:-UseParallelOldGC", "-XX:+UseG1GC");
        String failure =
                "%d.000: [GC (Allocation Failure) [ParNew (promotion failed): 9000K->9000K(9000K), 0.1 secs][CMS: 9000K->9000K(90000K), 0.2 secs] 18000K->9000K(99000K), 0.3 secs]";
        List<String> fromCms = Verdicts.of(
                        Files.write(folder.resolve("gc.log"), List.of(failure.formatted(10), failure.formatted(20))))
                .flags("fragmentation");
        assertThat(fromCms).endsWith("-XX:+UseG1GC");
        assertStarts(
                Jdks.of(8),
                Stream.concat(Stream.of("-XX:+UseParallelOldGC"), fromParallel.stream())
                        .toList());
        assertStarts(
                Jdks.of(8),
                Stream.concat(Stream.of("-XX:+UseConcMarkSweepGC", "-XX:+UseParNewGC"), fromCms.stream())
                        .toList());
    }

    @Test
    void theGcLockersRetriesCanBeRaised() throws Exception {
        List<String> flags = Verdicts.of("verdicts/gc-locker.log.gz").flags("gc-locker");
        assertThat(flags).contains("-XX:GCLockerRetryAllocationCount=100");
        assertStarts(Jdks.of(17), flags);
    }

    @Test
    void anOptionThatIsSetAlreadyIsNotSuggested() throws Exception {
        String sample = "deaths/leak-serial-jdk8.log.gz";
        assertThat(Verdicts.of(sample).flags("leak")).containsExactly("-XX:+HeapDumpOnOutOfMemoryError");
        List<String> lines = Verdicts.linesOf(sample).stream()
                .map(line -> line.replace("flags: ", "flags: -XX:+HeapDumpOnOutOfMemoryError "))
                .toList();
        assertThat(Verdicts.of(Files.write(folder.resolve("gc.log"), lines)).flags("leak"))
                .isEmpty();
    }

    private void assertStarts(Path jdk, List<String> flags) throws Exception {
        List<String> command = Stream.of(List.of(jdk.resolve("bin/java").toString()), flags, List.of("-version"))
                .flatMap(List::stream)
                .toList();
        assertThat(new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor())
                .as(command.toString())
                .isZero();
    }
}
