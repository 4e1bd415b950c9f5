package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.heapspy.testing.Waiting;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples that open the manual's pages print what the pages show. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class ManualExamplesTest {
    private static final Path DOCS = Path.of("../docs").toAbsolutePath();
    private static final Pattern EXAMPLE = Pattern.compile("(?m)^ {4}\\$ (heapspy .*)\\n((?: {4}.*\\n|\\n(?= {4}))+)");

    @TempDir
    static Path folder;

    @BeforeAll
    static void makeInputs() throws Exception {
        Files.copy(Verdicts.SAMPLES.resolve("deaths/leak-g1-jdk11.log.gz"), folder.resolve("gc.log"));
        run("cp '%s'/homework/* . && javac -d . '%<s/examples/Shop.java' && java -Xmx256m -cp . Shop".formatted(DOCS));
        Manual.writeLauncherTo(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"commands.md", "dumps.md", "findings.md", "homework.md", "sql.md"})
    void anExamplePrintsWhatItsPageShows(String page) throws Exception {
        MatchResult example = EXAMPLE.matcher(Files.readString(DOCS.resolve(page)))
                .results()
                .findFirst()
                .orElseThrow();

        assertThat(comparable(run(example.group(1))))
                .containsAll(comparable(example.group(2).stripTrailing().stripIndent()));
    }

    /** Which of many equal objects is shown, and where it lies, differs from run to run. */
    private static List<String> comparable(String output) {
        return output.replaceAll("0x\\p{XDigit}+|\\[\\d+]", "").lines().toList();
    }

    private static String run(String script) throws Exception {
        Process process = Manual.shellIn(folder, script);
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        Waiting.exitStatusOf(process);
        return output;
    }
}
