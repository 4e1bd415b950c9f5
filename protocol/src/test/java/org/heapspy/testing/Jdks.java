package org.heapspy.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The JDKs on this machine: ours, those beside it, and those that {@code HEAPSPY_TEST_JDKS} lists as a path does. */
public final class Jdks {
    public static final Path OURS = Path.of(System.getProperty("java.home"));
    private static final Pattern VERSION = Pattern.compile("version \"(?:1\\.)?(\\d+)");
    private static Map<Integer, Path> byFeature;

    private Jdks() {}

    /** One for each feature release. */
    public static synchronized Map<Integer, Path> all() throws IOException {
        if (byFeature == null) {
            byFeature = new TreeMap<>(Map.of(Runtime.version().feature(), OURS));
            Stream<Path> listed = Stream.of(System.getenv()
                            .getOrDefault("HEAPSPY_TEST_JDKS", "")
                            .split(File.pathSeparator))
                    .map(Path::of);
            try (Stream<Path> beside = Files.list(OURS.getParent())) {
                for (Path home : Stream.concat(beside, listed)
                        .filter(home -> Files.exists(home.resolve("bin/jcmd")))
                        .toList()) {
                    Matcher version = VERSION.matcher(Programs.output(new ProcessBuilder(java(home), "-version")));
                    if (version.find()) {
                        byFeature.putIfAbsent(Integer.parseInt(version.group(1)), home);
                    }
                }
            }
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
        if (!Files.exists(folder.resolve("Load.class"))) {
            try (InputStream source = Jdks.class.getResourceAsStream("/programs/Load.java")) {
                Files.copy(source, folder.resolve("Load.java"));
            }
            assertThat(javax.tools.ToolProvider.getSystemJavaCompiler()
                            .run(
                                    null,
                                    null,
                                    null,
                                    "-Xlint:-options",
                                    "--release",
                                    "8",
                                    folder.resolve("Load.java").toString()))
                    .isZero();
        }
        List<String> line = new ArrayList<>(List.of(java(jdk), "-cp", "."));
        line.addAll(List.of((options + " Load " + arguments).split(" +")));
        String printed = Programs.output(new ProcessBuilder(line).directory(folder.toFile()));
        assumeTrue(
                !printed.matches("(?s).*(not supported|Unrecognized VM option 'Use).*"),
                "This JDK lacks the collector.");
        assertThat(printed).doesNotContain("Could not create", "Exception in thread");
        return printed;
    }

    public static String jcmd(Path jdk, long pid, String... command) {
        try {
            return Programs.output(new ProcessBuilder(
                    Stream.concat(Stream.of(jdk.resolve("bin/jcmd").toString(), Long.toString(pid)), Stream.of(command))
                            .toList()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As a class path. */
    public static String placeOf(Class<?> type) {
        return Path.of(URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString()))
                .toString();
    }

    private static String java(Path home) {
        return home.resolve("bin/java").toString();
    }
}
