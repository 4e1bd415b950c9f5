package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.heapspy.testing.Jdks;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Dumps {@code programs/Holdings.java}. */
@Tag("slow")
class HoldersTest {
    @TempDir
    Path folder;

    static Collection<Path> jdks() throws IOException {
        return Jdks.all().values();
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void eachWayToHoldMemoryIsOneRowInTheProgrammersWords(Path jdk) throws IOException {
        String dump = folder.resolve("holdings.hprof").toString();
        Jdks.compile("Holdings", folder);
        Process jvm = Jdks.start(
                List.of(jdk.resolve("bin/java").toString(), "-Xmx64m", "-cp", folder.toString(), "Holdings"),
                folder,
                "filled");
        try {
            Jdks.jcmd(jdk, jvm.pid(), "GC.heap_dump", dump);
        } finally {
            jvm.destroyForcibly();
        }
        List<JsonNode> holders =
                CommandResult.of("export", dump, "--table", "holders").rows();
        JsonNode heap = CommandResult.of("info", dump, "--json").json().get("heap");

        assertThat(holders)
                .filteredOn(row -> row.get("retainedBytes").asLong()
                                + row.path("nativeBytes").asLong()
                        >= 990_000)
                .extracting(
                        row -> row.get("holder").asText(),
                        row -> row.get("places").asInt(),
                        row -> row.get("mainClass").asText())
                .containsExactlyInAnyOrder(
                        tuple("Holdings.SLICES", 1, "java.nio.DirectByteBuffer"),
                        tuple("Holdings.LOG", 1, "java.lang.StringBuilder"),
                        tuple("Holdings.USERS.entries", 1, "Holdings$Item"),
                        tuple("Holdings.PRICES.entries", 1, "Holdings$Item"),
                        tuple("Holdings.WEAK", 1, "Holdings$Key"),
                        tuple("Holdings.chain", 1, "Holdings$Link"),
                        tuple("Holdings.DOCUMENTS", 1, "Holdings$Document"),
                        tuple("Holdings.INHERITED", 5, "byte[]"),
                        tuple("Holdings$Context.scratch", 5, "byte[]"),
                        tuple("a ThreadLocal that no field holds", 5, "byte[]"),
                        tuple("Holdings$Mailer.senders", 1, "Holdings$Job"),
                        tuple("Holdings$Connection.statements", 5, "Holdings$Item"),
                        tuple("Holdings$Bus.byId and Holdings$Bus.listeners", 1, "Holdings$Listener"),
                        tuple("Holdings$Worker.buffer", 20, "byte[]"),
                        tuple("local variable in Holdings.main", 1, "Holdings$Item"));
        assertThat(holders.get(0).get("nativeBytes").asLong())
                .as("a block with 100 slices")
                .isEqualTo(4 << 20);
        assertThat(holders.stream()
                        .mapToLong(row -> row.get("retainedBytes").asLong())
                        .sum())
                .isEqualTo(heap.get("bytes").asLong()
                        - heap.get("unreachableBytes").asLong());
        assertThat(CommandResult.of("why", dump, "Holdings$Item").out())
                .contains("4,000 instances")
                .containsPattern("25.0% +1,000 +Holdings.POOL › Holdings.Connection.statements\n")
                .containsPattern("25.0% +1,000 +thread main › local variable in Holdings.main\n");
    }
}
