package org.heapspy.file;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.heapspy.file.Fixtures.own;
import static org.heapspy.file.Fixtures.pauses;
import static org.heapspy.file.Fixtures.read;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WrappedLogsTest {
    @TempDir
    Path folder;

    @Test
    void dockersLogHasTheHeap() throws Exception {
        Collected run = read(own("field/docker-json.log"));
        assertThat(run.frames.subList(0, 2))
                .extracting(
                        frame -> frame.readings().usedBytes(),
                        frame -> frame.readings().capacityBytes())
                .containsExactly(tuple(6L << 20, 64L << 20), tuple(2L << 20, 64L << 20));
        assertThat(run.warnings).isEmpty();
    }

    @Test
    void powerShellsLogHasItsPauses() throws Exception {
        List<Long> pauses = pauses(read(own("field/utf-16.log")));
        assertThat(pauses).hasSize(7);
        assertThat(pauses.stream().mapToLong(Long::longValue).sum()).isEqualTo(54_475);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hotspot/g1-plain-jdk17.log.gz", "openj9/gencon.verbosegc.xml.gz"})
    void aWrappedLogReadsAsTheCleanOne(String name) throws Exception {
        String text = Fixtures.text(own(name));
        Collected clean = read(own(name));
        for (byte[] wrapped : List.of(
                docker(text, 16_384).getBytes(UTF_8),
                docker(text, 40).getBytes(UTF_8),
                text.getBytes(UTF_16),
                ("\ufeff" + docker(text, 16_384)).getBytes(UTF_8),
                ("\ufeff" + text.replace("\n", "\r\n")).getBytes(UTF_16LE))) {
            Collected run = read(folder, wrapped);
            assertThat(run.texts()).isEqualTo(clean.texts());
            assertThat(pauses(run)).isEqualTo(pauses(clean));
            assertThat(run.warnings).isEqualTo(clean.warnings);
        }
    }

    @Test
    void aCutRecordOfDockersIsALoss() throws Exception {
        String text = Fixtures.text(own("field/docker-json.log"));
        Collected run = read(folder, text.substring(0, text.length() - 30).getBytes(UTF_8));
        assertThat(pauses(run)).hasSize(4);
        assertThat(run.warnings).singleElement().matches(Warning::dataLost);
    }

    /** The program writes to its other stream between the pieces of a line. */
    static String docker(String text, int pieceLength) throws IOException {
        var json = new ObjectMapper();
        var log = new StringBuilder();
        for (String line : text.split("(?<=\n)", -1)) {
            for (int at = 0; at < line.length(); at += pieceLength) {
                String piece = json.writeValueAsString(line.substring(at, Math.min(line.length(), at + pieceLength)));
                log.append(at == pieceLength ? "{\"log\":\"busy\\n\",\"stream\":\"stderr\"}\n" : "")
                        .append("{\"log\":" + piece.replace("<", "\\u003c").replace(">", "\\u003e")
                                + ",\"stream\":\"stdout\"}\n");
            }
        }
        return log.toString();
    }
}
