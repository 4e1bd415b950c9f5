package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each recording was made by the release in its name, and lies beside the tables that this release exported from it. */
class ReleasedRecordingsTest {
    private static final Path FOLDER = Path.of("src/test/resources/released/recordings");

    static List<String> tables() {
        return Stream.of(FOLDER.toFile().list((folder, name) -> name.endsWith(".jsonl.gz")))
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("tables")
    void aRecordingStillGivesAllThatItsReleaseExported(String name) throws IOException {
        String[] parts = name.split("\\.", -1);
        CommandResult now = CommandResult.of("export", FOLDER.resolve(parts[0] + ".heapspy"), "--table", parts[1]);
        List<JsonNode> then;
        try (var in = new GZIPInputStream(Files.newInputStream(FOLDER.resolve(name)))) {
            then = new ObjectMapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(in)
                    .readAll();
        }

        assertThat(now.status()).as(now.err()).isZero();
        assertThat(then).isNotEmpty();
        assertThat(valuesOf(now.rows())).containsAllEntriesOf(valuesOf(then));
    }

    /** By their JSON pointers, since later releases add fields. */
    private static Map<String, String> valuesOf(List<JsonNode> rows) {
        Map<String, String> values = new HashMap<>(Map.of("rows", Integer.toString(rows.size())));
        IntStream.range(0, rows.size()).forEach(row -> add("/" + row, rows.get(row), values));
        return values;
    }

    private static void add(String pointer, JsonNode node, Map<String, String> values) {
        if (node.isObject()) {
            node.properties().forEach(field -> add(pointer + "/" + field.getKey(), field.getValue(), values));
        } else if (node.path(0).isObject()) {
            IntStream.range(0, node.size()).forEach(item -> add(pointer + "/" + item, node.get(item), values));
        } else {
            values.put(pointer, node.toString());
        }
    }
}
