package org.heapspy.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.swing.JLabel;
import javax.swing.JTextArea;
import org.heapspy.cli.Manual;
import org.heapspy.cli.WindowProbe;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@EnabledOnOs(OS.LINUX)
class ManualWindowTest extends WindowTestBase {
    @TempDir
    static Path files;

    private static Manual manual;
    private static Process server;
    private static String address;

    @BeforeAll
    static void start() throws Exception {
        manual = new Manual(files);
        server = manual.shell("exec heapspy serve sim:semispace --port 0 --delay 100");
        address = server.inputReader(UTF_8).readLine().replace("listening on ", "");
    }

    @AfterAll
    static void end() {
        if (manual != null) {
            manual.close();
            server.destroyForcibly().onExit().join();
        }
    }

    static Stream<String> commands() throws IOException {
        return Manual.commands("(\\./)?heapspy (?!" + Manual.COMMANDS + "\\b).*");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aCommandOfTheManualShowsItsSource(String command) throws Exception {
        String[] arguments = Stream.of(manual.runnable(command)
                        .replace("localhost:3000", address)
                        .replace("*", "")
                        .split(" +", -1))
                .skip(1)
                .map(word -> word.replaceAll("^(?=logs)|(?<![^:=])(?=\\w+\\.(log|hprof|java|gc))", files + "/"))
                .toArray(String[]::new);

        WindowOptions options = WindowProbe.optionsOf(arguments);
        show(options);
        find("Source", JLabel.class);
        if (options.options().pauseAtStart()
                || options.request().sources().get(0).isScripted()) {
            click("Step");
        }

        String place = command.contains(".hprof") ? "Heap dump" : "#\\d";
        eventually(() -> assertThat(text("Status") + text("Position")).containsPattern(place));
        assertThat(isShowing("Banner", JTextArea.class)).isFalse();
    }
}
