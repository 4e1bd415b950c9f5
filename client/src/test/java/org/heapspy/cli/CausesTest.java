package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.heapspy.testing.Waiting.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.heapspy.testing.IncidentJvm;
import org.heapspy.testing.Jdks;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each incident's first finding, from a dump and from a frozen JVM. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
@Tag("slow")
class CausesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
thread-locals | 17 | note holder | Incidents.TRAIL, a ThreadLocal in 100 threads, holds 31
shared | 25 | note holder | Incidents.LISTENERS and Incidents.SESSIONS together hold 29
finalizers | 17 | warning finalizer-backlog | blocked in Incidents$Connection.finalize
soft | 25 | note holder | softly: 300 entries
class-value | 17 | note holder | Incidents.SCHEMAS, a ClassValue, holds 28.6 MB
virtual | 25 | note holder | one in each of 3,000 threads, holds 28.7 MB
loaders | 25 | warning class-loader-leak | alive through ApplicationShutdownHooks.hooks
waste | 17 | note holder | Incidents.CUSTOMERS holds 29

""")
    void theFirstFindingNamesTheCause(String mode, int jdk, String kind, String evidence) throws IOException {
        try (var jvm = new IncidentJvm(Jdks.of(jdk), folder, mode)) {
            for (List<String> source : List.of(
                    List.of("pid:" + jvm.process.pid(), "--heap"),
                    List.of(jvm.dump().toString()))) {
                JsonNode first = CommandResult.ofSuccess("export", source, "--table", "findings")
                        .rows()
                        .get(0);
                assertThat(first.get("severity").asText() + " "
                                + first.get("rule").asText())
                        .as("%s", source)
                        .isEqualTo(kind);
                String text = first.get("evidence").asText();
                assertThat(text.split("Incidents.PRODUCTS", -1)[0])
                        .as("%s", source)
                        .contains(evidence);
            }
        }
    }

    @Test
    void memoryOutsideTheHeapIsAWarningInAJvmAndANoteInItsDump() throws IOException {
        try (var jvm = new IncidentJvm(Jdks.OURS, folder, "native")) {
            JsonNode live = CommandResult.ofSuccess(
                            "export", List.of("pid:" + jvm.process.pid(), "--heap"), "--table", "findings")
                    .rows()
                    .get(0);
            JsonNode dumped = CommandResult.ofSuccess("export", jvm.dump(), "--table", "findings")
                    .rows()
                    .get(0);

            assertThat(live.get("rule").asText()).isEqualTo("native-memory");
            assertThat(live.get("evidence").asText()).contains("Held by Incidents.BUFFERS: 200 MB");
            assertThat(dumped.get("evidence").asText()).contains("Incidents.BUFFERS holds 200 MB of direct buffers");
        }
    }

    @Test
    void aDumpAtTheErrorBlamesItsThreadAndKeepsItsSecret() throws IOException {
        String dump = dumpAtTheError("request", "-Xmx48m");
        Path report = folder.resolve("report.html");
        CommandResult findings = CommandResult.of("export", dump, "--table", "findings");
        CommandResult threads = CommandResult.of("export", dump, "--table", "threads");
        CommandResult.of("report", dump, "-o", report);

        assertThat(findings.rows().get(0).get("rule").asText()).isEqualTo("out-of-memory");
        assertThat(findings.rows().get(0).get("title").asText())
                .contains("worker-7", "in Incidents.findOrders, and is the cause");
        assertThat(threads.rows().get(0).get("outOfMemory").asBoolean()).isTrue();
        assertThat(Files.readString(report))
                .contains(
                        "Holders",
                        "Incidents.findOrders(Incidents.java:",
                        "Classes",
                        "Class loaders",
                        "strong",
                        "<img");
        assertThat(findings.out() + threads.out() + Files.readString(report))
                .doesNotContain("s3cret", "select * from orders");
    }

    @Test
    void aThreadThatHoldsLittleIsOnlyTheVictim() throws IOException {
        JsonNode first = CommandResult.of("export", dumpAtTheError("victim", "-Xmx60m"), "--table", "findings")
                .rows()
                .get(0);

        assertThat(first.get("title").asText())
                .isEqualTo(
                        "Thread printer is only the victim of Incidents.CUSTOMERS: it ran out of memory in Incidents.printReceipt");
    }

    @ParameterizedTest
    @CsvSource({"drip, 3", "steady, 0"})
    void onlyGrowthIsALeak(String mode, int status) throws Exception {
        try (var jvm = new IncidentJvm(Jdks.of(17), folder, mode)) {
            String first = jvm.dump().toString();
            Thread.sleep(7000);
            String second = jvm.dump().toString();
            CommandResult leaks = CommandResult.of("leaks", first, second, "--json");

            assertThat(leaks.status()).as(leaks.out()).isEqualTo(status);
            assertThat(leaks.json().findValuesAsText("holder"))
                    .isEqualTo(status == 0 ? List.of() : List.of("Incidents.TRAIL"));
            CommandResult.ofSuccess("check", second, "--fail-on", "warning");
        }
    }

    @Test
    void wasteIsByFieldAndItsValuesLeaveOnlyOnRequest() throws IOException {
        try (var jvm = new IncidentJvm(Jdks.of(25), folder, "waste")) {
            for (List<String> source : List.of(
                    List.of("pid:" + jvm.process.pid()), List.of(jvm.dump().toString()))) {
                CommandResult waste = CommandResult.ofSuccess("export", source, "--table", "waste");
                assertThat(waste.rows().subList(0, 4))
                        .extracting(
                                row -> row.get("field").asText(),
                                row -> row.get("kind").asText())
                        .containsExactly(
                                tuple("Incidents$Customer.orders", "empty-collections"),
                                        tuple("Incidents$Customer.country", "duplicate-strings"),
                                tuple("Incidents$Customer.attributes", "empty-collections"),
                                        tuple("Incidents$Customer.visits", "boxes"));
                assertThat(waste.out()).doesNotContain("United Kingdom");
                assertThat(CommandResult.ofSuccess("export", source, "--table", "waste", "--values")
                                .out())
                        .contains("United Kingdom");
            }
        }
    }

    private String dumpAtTheError(String mode, String heap) throws IOException {
        String dump = folder.resolve("error.hprof").toString();
        try (var jvm = new IncidentJvm(
                Jdks.of(17), folder, mode, heap, "-XX:+HeapDumpOnOutOfMemoryError", "-XX:HeapDumpPath=" + dump)) {
            eventually(() -> assertThat(jvm.errors()).contains("OutOfMemoryError"));
        }
        return dump;
    }
}
