package org.heapspy.damage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs Jazzer on each parser, in a JVM of its own. Only the profile {@code fuzz} runs it. */
public class Fuzzing {
    private static final Path WORK = Path.of("target/fuzz");

    private static final String SANITIZERS = "com.code_intelligence.jazzer.sanitizers.";

    /** They repeat themselves, so their first few collections are enough. */
    private static final Set<Parser> LOGS = EnumSet.of(Parser.GC_LOG, Parser.LEGACY_GC_LOG, Parser.OPENJ9_LOG);

    /** Jazzer calls it. */
    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        String parser = System.getProperty("fuzz.parser");
        Parser.valueOf(parser).feed(data, WORK.resolve(parser));
    }

    @ParameterizedTest
    @EnumSource
    @Timeout(value = 1, unit = TimeUnit.DAYS)
    void jazzerFindsNoFault(Parser parser) throws Exception {
        assumeTrue(parser.name().matches(System.getProperty("fuzz.only", ".*")));
        Path corpus = Files.createDirectories(WORK.resolve(parser + "/corpus"));
        for (byte[] seed : parser.seeds()) {
            Files.write(corpus.resolve("seed" + Arrays.hashCode(seed)), seed);
        }
        Path log = WORK.resolve(parser + ".log");
        Process jazzer = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-Xmx256m",
                        "-Dfuzz.parser=" + parser,
                        "-cp",
                        System.getProperty("java.class.path"),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + Fuzzing.class.getName(),
                        "--instrumentation_includes=org.heapspy.**",
                        // They look for patterns that come from the input, and take most of a log reader's time.
                        "--disabled_hooks=" + SANITIZERS + "RegexRoadblocks" + File.pathSeparator + SANITIZERS
                                + "RegexInjection",
                        "-max_len=" + (LOGS.contains(parser) ? 6000 : 0),
                        "--reproducer_path=" + WORK,
                        "-artifact_prefix=" + WORK + "/" + parser + "-",
                        "-max_total_time=" + Integer.getInteger("fuzz.seconds", 60),
                        "-timeout=10",
                        "-rss_limit_mb=0",
                        corpus.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        assertThat(jazzer.waitFor()).as("Jazzer's status; see client/%s", log).isZero();
    }
}
