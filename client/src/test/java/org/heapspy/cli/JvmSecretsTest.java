package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.heapspy.hotspot.live.JavaCommand;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.Waiting;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** No command passes on a program's arguments, its options' values or the queries in its threads' names. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class JvmSecretsTest {
    private static final String PROGRAM = """
        public class Login {
            public static void main(String[] args) throws Exception {
                Thread.currentThread().setName("GET /login?password=" + args[1]);
                Login local = new Login();
                System.out.println("ready");
                System.in.read();
                java.lang.ref.Reference.reachabilityFence(local);
            }
        }
        """;

    @TempDir
    Path folder;

    @Test
    void ofARunningJvmAndItsDump() throws Exception {
        Process jvm = new ProcessBuilder(command()).start();
        try {
            assertThat(jvm.inputReader().readLine()).isEqualTo("ready");
            String pid = "pid:" + jvm.pid();
            String dump = folder.resolve("login.hprof").toString();
            Jdks.jcmd(Jdks.OURS, jvm.pid(), "GC.heap_dump", dump);

            assertThat(out("info", pid)).contains("Login.java ****");
            assertThat(out("list")).contains(pid);
            assertThat(out("why", pid, "Login")).contains("GET /login?****");
            assertThat(out("why", dump, "Login", "--json")).contains("GET /login?****");
        } finally {
            jvm.destroyForcibly();
        }
    }

    @Test
    void ofAProgramThatIsRun() throws Exception {
        List<String> arguments = new ArrayList<>(List.of("run", "--headless", "--record", "run", "--"));
        arguments.addAll(command());
        Process run = Processes.start(folder, List.of(), arguments);
        run.getOutputStream().close();
        assertThat(Waiting.exitStatusOf(run)).isZero();

        assertThat(out("info", folder.resolve("run").toString()))
                .contains("java -Xmx64m -Dconf=**** -Dhmackey=**** " + folder.resolve("Login.java") + " ****");
        assertThat(List.of(
                        new JavaCommand(List.of("java", "@options", "hunter2")).title(),
                        new JavaCommand(List.of("java", "--module=shop/Main", "hunter2")).title()))
                .containsExactly("java", "java Main");
    }

    @Test
    void ofALogsStalls() throws Exception {
        Path log = Files.writeString(folder.resolve("gc.log"), """
            [0.010s][info][gc] Using The Z Garbage Collector
            [1.000s][info][gc] Allocation Stall (GET /login?password=hunter2) 12.500ms
            [1.100s][info][gc] GC(0) Garbage Collection (Allocation Stall) 64M(100%)->32M(50%)
            """);

        assertThat(out("export", log.toString(), "--table", "stalls")).contains("GET /login?****");
    }

    private List<String> command() throws Exception {
        return List.of(
                Jdks.OURS + "/bin/java",
                "-Xmx64m",
                "-Dconf={\"a\": \"b\" , \"c\": \"hunter2\"}",
                "-Dhmackey=a hunter2",
                Files.writeString(folder.resolve("Login.java"), PROGRAM).toString(),
                "-u",
                "user:hunter2");
    }

    private static String out(String... arguments) {
        CommandResult result = CommandResult.of(List.of(arguments));
        assertThat(result.out() + result.err()).doesNotContain("hunter2");
        return result.out() + result.err();
    }
}
