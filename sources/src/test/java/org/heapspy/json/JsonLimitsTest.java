package org.heapspy.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.file.Fixtures;
import org.heapspy.model.GcCollection;
import org.heapspy.table.CollectionColumns;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonLimitsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"65536, 0", "65537, 1"})
    void aRunMayName65536Streams(int streams, int faults) throws Exception {
        String lines = IntStream.range(0, (streams + 255) / 256)
                .mapToObj(line -> IntStream.range(256 * line, Math.min(streams, 256 * (line + 1)))
                        .mapToObj("{\"name\":\"S%d\"}"::formatted)
                        .collect(Collectors.joining(",", "{\"spaces\":[{\"streams\":[", "]}]}\n")))
                .collect(Collectors.joining());
        assertThat(faultsIn(lines)).hasSize(faults).allMatch(fault -> fault.contains("65,536 streams"));
    }

    @ParameterizedTest
    @CsvSource({"1000, 0", "1001, 1"})
    void aCollectionMayList1000Failures(int failures, int faults) throws Exception {
        String word = '"' + CollectionColumns.FAILURE.text(GcCollection.Failure.PROMOTION) + '"';
        String lines = "{\"collection\":{}}\n{\"collection\":{\"failures\":["
                + String.join(",", Collections.nCopies(failures, word)) + "]}}";
        assertThat(faultsIn(lines)).hasSize(faults).allMatch(fault -> fault.contains("more than 1,000"));
    }

    private List<String> faultsIn(String lines) throws Exception {
        return Fixtures.read(folder, lines.getBytes(UTF_8)).warnings.stream()
                .map(warning -> warning.name(0))
                .toList();
    }
}
