package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.heapspy.testing.Jdks;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class SuggestedFlagsTest {
    @ParameterizedTest
    @CsvFileSource(files = "../sources/src/test/resources/ailments/expected.tsv", delimiter = '\t', numLinesToSkip = 1)
    void theJdkOfALogAcceptsTheFlagsThatAreSuggestedForIt(String file) throws Exception {
        Path jdk = Jdks.of(Integer.parseInt(file.replaceAll(".*jdk|\\..*", "")));

        for (JsonNode finding : CommandResult.of(
                        "export", "../sources/src/test/resources/ailments/" + file, "--table", "findings")
                .rows()) {
            List<String> command =
                    new ArrayList<>(List.of(jdk.resolve("bin/java").toString(), "-version"));
            finding.path("flags").forEach(flag -> command.add(command.size() - 1, flag.asText()));
            assertThat(new ProcessBuilder(command)
                            .redirectErrorStream(true)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .start()
                            .waitFor())
                    .as(command.toString())
                    .isZero();
            assertThat(finding.get("severity").asText().equals("note") || command.size() > 2)
                    .isTrue();
        }
    }
}
