package org.heapspy.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * The JDKs that tests can use: the running one, those in its parent folder, and those in the path list {@code
 * HEAPSPY_TEST_JDKS}.
 */
public final class Jdks {
    public static final Path OURS = Path.of(System.getProperty("java.home"));

    /** For a JVM that ends soon, and whose own heap no test looks at. */
    public static final List<String> QUICK_START =
            List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData");

    private static final Pattern VERSION = Pattern.compile("version \"(?:1\\.)?(\\d+)");

    /** What a JVM prints if its JDK was built without one of the two collectors that are optional. */
    private static final Pattern NO_COLLECTOR = Pattern.compile(
            "Option -XX:\\+Use(Shenandoah|Z)GC not supported|Unrecognized VM option 'Use(Shenandoah|Z)GC'");

    private static final Map<String, Map<Path, byte[]>> COMPILED = new HashMap<>();
    private static Map<Integer, Path> byFeature;

    private Jdks() {}

    /** One for each feature release. */
    public static synchronized Map<Integer, Path> all() throws IOException {
        if (byFeature == null) {
            Map<Integer, Path> found = new TreeMap<>(Map.of(Runtime.version().feature(), OURS));
            Stream<Path> listed = Stream.of(System.getenv()
                            .getOrDefault("HEAPSPY_TEST_JDKS", "")
                            .split(File.pathSeparator))
                    .filter(home -> !home.isEmpty())
                    .map(Path::of);
            try (Stream<Path> beside = Files.list(OURS.getParent())) {
                for (Path home : Stream.concat(beside.filter(Jdks::isJdk).sorted(), listed)
                        .toList()) {
                    found.putIfAbsent(featureOf(home), home);
                }
            }
            byFeature = found;
        }
        return byFeature;
    }

    /** Skips the test if there is none. */
    public static Path of(int feature) throws IOException {
        assumeTrue(all().containsKey(feature), "There is no JDK " + feature + ".");
        return all().get(feature);
    }

    /** Runs {@code programs/Load.java} in a folder, and returns what it prints. Skips the test if the JDK lacks the collector. */
    public static String runLoad(Path jdk, Path folder, String options, String arguments) throws IOException {
        compile("Load", folder);
        List<String> line = new ArrayList<>(List.of(java(jdk), "-cp", "."));
        line.addAll(List.of((options + " Load " + arguments).split(" +")));
        Programs.Result result = Programs.run(new ProcessBuilder(line).directory(folder.toFile()));
        skipIfCollectorIsMissing(result.output());
        assertThat(result.output()).doesNotContain("Exception in thread");
        assertThat(result.status()).as(result.output()).isZero();
        return result.output();
    }

    /** Puts the classes of {@code programs/NAME.java} in a folder, in a form that every JDK from 8 on runs. */
    public static void compile(String name, Path folder) throws IOException {
        compile(name, 8, folder);
    }

    /** For a program that needs a later release. */
    public static synchronized void compile(String name, int release, Path folder) throws IOException {
        if (!COMPILED.containsKey(name)) {
            COMPILED.put(name, classesOf(name, release, folder));
        }
        for (Map.Entry<Path, byte[]> file : COMPILED.get(name).entrySet()) {
            if (!Files.exists(folder.resolve(file.getKey()))) {
                Files.write(folder.resolve(file.getKey()), file.getValue());
            }
        }
    }

    /**
     * Starts a JVM and reads its output up to the line {@code ready}. If the JVM ends before that, the test fails with
     * what it printed, or is skipped if the JDK lacks the collector.
     */
    public static Process start(List<String> command, Path folder, String ready) throws IOException {
        Path errors = Files.createTempFile(folder, "jvm", ".err");
        Process jvm = new ProcessBuilder(command).redirectError(errors.toFile()).start();
        var printed = new StringBuilder();
        BufferedReader output = jvm.inputReader(UTF_8);
        for (String line = output.readLine(); !ready.equals(line); line = output.readLine()) {
            if (line == null) {
                int status = Waiting.exitStatusOf(jvm);
                throw failedStart(command, status, printed + Files.readString(errors));
            }
            printed.append(line).append('\n');
        }
        return jvm;
    }

    /** Skips the test instead of returning if the JDK lacks the collector. */
    static AssertionError failedStart(List<String> command, int status, String printed) {
        skipIfCollectorIsMissing(printed);
        return new AssertionError(command + " ended at its start with status " + status + ":\n" + printed);
    }

    public static void skipIfCollectorIsMissing(String printedByJvm) {
        assumeFalse(NO_COLLECTOR.matcher(printedByJvm).find(), "This JDK lacks the collector.");
    }

    public static String jcmd(Path jdk, long pid, String... command) {
        try {
            var tool = new ProcessBuilder(jdk.resolve("bin/jcmd").toString());
            QUICK_START.forEach(option -> tool.command().add("-J" + option));
            tool.command().add(Long.toString(pid));
            tool.command().addAll(List.of(command));
            return Programs.output(tool);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The class path entry from which a class was loaded. */
    public static String placeOf(Class<?> type) {
        return Path.of(URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString()))
                .toString();
    }

    private static boolean isJdk(Path home) {
        return Files.exists(home.resolve("bin/jcmd"));
    }

    private static int featureOf(Path home) throws IOException {
        assertThat(isJdk(home)).as("%s is a JDK", home).isTrue();
        String printed = Programs.output(new ProcessBuilder(java(home), "-version"));
        Matcher version = VERSION.matcher(printed);
        assertThat(version.find())
                .as("%s names its version in: %s", home, printed)
                .isTrue();
        return Integer.parseInt(version.group(1));
    }

    private static Map<Path, byte[]> classesOf(String name, int release, Path folder) throws IOException {
        Path source = folder.resolve(name + ".java");
        try (InputStream in = Jdks.class.getResourceAsStream("/programs/" + name + ".java")) {
            Files.copy(in, source);
        }
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-Xlint:-options",
                                "--release",
                                Integer.toString(release),
                                "-cp",
                                folder.toString(),
                                source.toString()))
                .as("the status of compiling %s", source)
                .isZero();
        Files.delete(source);
        Map<Path, byte[]> classes = new HashMap<>();
        try (var files = Files.newDirectoryStream(folder, name + "*.class")) {
            for (Path file : files) {
                classes.put(file.getFileName(), Files.readAllBytes(file));
            }
        }
        return classes;
    }

    private static String java(Path home) {
        return home.resolve("bin/java").toString();
    }

    /** Returns as soon as the JVM's VM thread waits at a gate. It polls quickly, since such a freeze is short. */
    public static void awaitFreeze(long pid, Process heapspy) throws IOException {
        Path wait = null;
        try (var threads = Files.newDirectoryStream(Path.of("/proc/" + pid + "/task"))) {
            for (Path thread : threads) {
                wait = Files.exists(thread)
                                && Files.readString(thread.resolve("comm")).startsWith("VM Thread")
                        ? thread.resolve("wchan")
                        : wait;
                if (wait != null) {
                    break;
                }
            }
        }
        while (!Files.readString(wait).contains("pipe_w")) {
            assertThat(heapspy.isAlive()).as("heapspy is yet to freeze the JVM").isTrue();
            LockSupport.parkNanos(500_000);
        }
    }
}
