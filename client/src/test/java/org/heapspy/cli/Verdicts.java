package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.heapspy.reading.Unpacking;

/** The rows that {@code export --table findings} gives for a source. */
record Verdicts(List<JsonNode> rows) {
    static final Path SAMPLES = Path.of("../sources/src/test/resources");

    static Verdicts of(Path source) throws IOException {
        return new Verdicts(
                CommandResult.ofSuccess("export", source, "--table", "findings").rows());
    }

    static Verdicts of(String sample) throws IOException {
        return of(SAMPLES.resolve(sample));
    }

    static JsonNode infoOn(Path source) throws IOException {
        return CommandResult.of("info", source, "--json").json();
    }

    static List<String> linesOf(String sample) throws IOException {
        try (InputStream in = Unpacking.unpacked(Files.newInputStream(SAMPLES.resolve(sample)))) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        }
    }

    /** Each above a note, as in "problem leak". */
    List<String> troubles() {
        return rows.stream()
                .map(row -> row.get("severity").asText() + " " + row.get("rule").asText())
                .filter(each -> !each.startsWith("note"))
                .toList();
    }

    List<JsonNode> all(String rule) {
        return rows.stream()
                .filter(row -> row.get("rule").asText().equals(rule) && !row.has("cannotTell"))
                .toList();
    }

    String text(String rule, String field) {
        assertThat(all(rule)).as("%s among %s", rule, rows).isNotEmpty();
        return all(rule).get(0).get(field).asText();
    }

    List<String> flags(String rule) {
        assertThat(all(rule)).as("%s among %s", rule, rows).isNotEmpty();
        List<String> flags = new ArrayList<>();
        all(rule).get(0).path("flags").forEach(flag -> flags.add(flag.asText()));
        return flags;
    }

    String allAdvice() {
        return rows.stream().map(row -> row.get("advice").asText()).collect(Collectors.joining("\n"));
    }
}
