package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.LibraryJvm;
import org.heapspy.testing.Programs;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dumps {@link Subscriptions} twice. */
@Tag("slow")
class SharedHoldersTest {
    @TempDir
    static Path folder;

    private static String first;
    private static String second;

    @BeforeAll
    static void dump() throws IOException {
        first = folder.resolve("first.hprof").toString();
        second = folder.resolve("second.hprof").toString();
        Process jvm = Jdks.start(Programs.javaCommand(List.of("-Xmx64m"), Subscriptions.class), folder, "filled");
        try {
            Jdks.jcmd(Jdks.OURS, jvm.pid(), "GC.heap_dump", first);
            jvm.outputWriter(UTF_8).append('\n').flush();
            assertThat(jvm.inputReader(UTF_8).readLine()).isEqualTo("filled");
            Jdks.jcmd(Jdks.OURS, jvm.pid(), "GC.heap_dump", second);
        } finally {
            jvm.destroyForcibly();
        }
    }

    @Test
    void oneCauseIsOneLeakWithItsOwnClassAndAPathForEachPlace() {
        CommandResult leaks = CommandResult.of("leaks", first, second);

        assertThat(leaks.out())
                .containsOnlyOnce("leak:")
                .contains(
                        "Together they now hold",
                        "4,000 entries, mostly Subscriptions$OrderScreen",
                        "Subscriptions.PRICES › Subscriptions$Topic.listeners",
                        "Subscriptions.SETTINGS › Subscriptions$Settings.observers");
        assertThat(leaks.err()).isEmpty();
    }

    @Test
    void whyNamesThePlaceThatTheShortestPathMisses() {
        assertThat(CommandResult.of("why", second, "OrderScreen").out())
                .contains("Subscriptions$Topic.listeners", "Subscriptions$Settings.observers");
        assertThat(CommandResult.of("why", second, "Source.listeners").out()).contains("together hold");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
retained("Subscriptions.PRICES.listeners") > 3MB | 3 | MB.
retained("Subscriptions.SETTINGS.observers") > 3MB | 3 | MB.
retained("Topic.listeners") > 3MB | 3 | MB.
retained("Source.listeners") > 3MB | 3 | MB.
retained("Subscriptions$Settings.observers") > 3MB | 3 | MB.
retained("Subscriptions.SETTINGS.history") > 1KB | 0 | is 24 B.
retained("Subscriptions.SETTINGS.hystory") > 1KB | 2 | never loaded
retained("Topic.listener") > 1KB | 2 | The nearest is Topic.listeners.
instances("Subscriptions$View") > 10 | 3 | is 4,000.
instances("Subscriptions$Screen") > 10 | 2 | such as org.heapspy.cli.Subscriptions$OrderScreen
instances("java.util.List") > 10 | 2 | java.util.List seems to be an interface
instances("org.heapspy.cli.Subscriptions") > 0 | 2 | no fields and no instances
instances("Subscriptions$View") = 4000 | 3 | = 4000: holds. instances(
""")
    void aGateHasOneAnswerHoweverItsNameIsSpelt(String condition, int status, String said) {
        CommandResult result = CommandResult.of("check", second, "--when", condition);

        assertThat(result.out() + result.err()).contains(said);
        assertThat(result.status()).isEqualTo(status);
    }

    @Test
    void aCaffeineCacheReadsAsAMap() {
        assertThat(CommandResult.of("query", second, "--format", "csv", "--sql", """
select key from entries join objects on owner = address where class like '%LocalManualCache'""")
                        .out()
                        .lines())
                .containsExactlyInAnyOrder("key", "\"bounded key\"", "\"unbounded key\"");
    }

    @Test
    void dumpsOfDifferentProgramsGetAWarning() throws IOException {
        assertThat(CommandResult.of("leaks", first, LibraryJvm.dump(folder, 10)).err())
                .contains("different programs");
    }
}
