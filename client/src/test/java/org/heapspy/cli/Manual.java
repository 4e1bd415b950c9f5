package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.testing.Jdks;

/** The manual's command lines, and a folder with the files and the JVM that they name. */
public final class Manual implements AutoCloseable {
    private static final Path ROOT = Path.of("..").toAbsolutePath();
    private static final Pattern COMMAND = Pattern.compile("(?ms)^```sh$(.*?)^```$");
    /** The commands that need no display. */
    public static final String COMMANDS =
            "(list|info|export|why|check|report|query|leaks|dump|watch|record|render|serve|run)";

    private final Path folder;
    private final Process jvm;

    public Manual(Path folder) throws Exception {
        this.folder = folder;
        Jdks.runLoad(Jdks.OURS, folder, "-Xmx64m -Xlog:gc*:file=gc.log", "4 300");
        jvm = new ProcessBuilder(Jdks.OURS + "/bin/java", "-Xmx64m", "-XX:+UseG1GC", "Load", "4", "100000000", "slowly")
                .directory(folder.toFile())
                .start();
        eventually(() -> assertThat(
                        Jdks.jcmd(Jdks.OURS, jvm.pid(), "GC.heap_dump", '"' + folder.toString() + "/heap.hprof\""))
                .contains("created"));
        assertThat(shell("mkdir protocol; cp -r '%s/docs' .; cp -r '%<s/protocol/c' protocol".formatted(ROOT))
                        .waitFor())
                .isZero();
        writeLauncherTo(folder);
        assertThat(shell("""
                         mkdir logs; cp gc.log logs; jar cfM logs.zip logs; cp docs/homework/ring.gc .
                        for name in before after; do cp gc.log $name.log; cp heap.hprof $name.hprof; done
                        sed s/CopyingCollector/MyCollector/g docs/homework/CopyingCollector.java >MyCollector.java
                        """).waitFor()).isZero();
    }

    public static Stream<String> commands(String pattern) throws IOException {
        var pages = new StringBuilder(Files.readString(ROOT.resolve("README.md")));
        try (var manual = Files.newDirectoryStream(ROOT.resolve("docs"), "*.md")) {
            for (Path page : manual) {
                pages.append(Files.readString(page));
            }
        }
        return COMMAND.matcher(pages)
                .results()
                .flatMap(block -> block.group(1).lines())
                .map(line -> line.replaceFirst(" +#.*", ""))
                .filter(line -> line.matches(pattern))
                .distinct();
    }

    /** With names that exist here in place of the examples'. */
    public String runnable(String command) {
        return command.replace("pid:1234", "pid:" + jvm.pid())
                .replace("jcmd 1234", "jcmd " + jvm.pid())
                .replaceFirst("com\\.\\w+\\.Session", "java.lang.String")
                .replace("gc.log.3", "gc.log")
                .replace("-jar app.jar", "Load 4 300");
    }

    static void writeLauncherTo(Path folder) throws Exception {
        Path launcher = Files.writeString(
                folder.resolve("heapspy"),
                ClassArchive.command().stream().collect(Collectors.joining("' '", "#!/bin/sh\nexec '", "' \"$@\"\n")));
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
    }

    public Process shell(String script) throws IOException {
        return shellIn(folder, script);
    }

    static Process shellIn(Path folder, String script) throws IOException {
        var builder = new ProcessBuilder("sh", "-c", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().remove("DISPLAY");
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path") + ":.");
        builder.environment().put("PATH", folder + ":" + Jdks.OURS + "/bin:" + System.getenv("PATH"));
        return builder.start();
    }

    @Override
    public void close() {
        jvm.destroyForcibly().onExit().join();
    }
}
