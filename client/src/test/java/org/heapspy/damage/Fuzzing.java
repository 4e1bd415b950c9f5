package org.heapspy.damage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs Jazzer on each parser, in a JVM of its own. Only the profile {@code fuzz} runs it. */
public class Fuzzing {
    private static final Path WORK = Path.of("target/fuzz");

    private static final Path IN_MEMORY =
            Jimfs.newFileSystem(Configuration.unix()).getPath("/work");
    private static final String SANITIZERS = "com.code_intelligence.jazzer.sanitizers.";

    /** Logs are repetitive and can be read from any line, so short pieces cover as much code as a whole log. */
    private static final Set<Parser> LOGS = EnumSet.of(Parser.GC_LOG, Parser.LEGACY_GC_LOG, Parser.OPENJ9_LOG);

    private static final int LOG_PIECE = 3000;

    /** Jazzer's entry point. */
    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        Parser.valueOf(System.getProperty("fuzz.parser")).feed(data, IN_MEMORY);
    }

    @ParameterizedTest
    @EnumSource
    @Timeout(value = 1, unit = TimeUnit.DAYS)
    void jazzerFindsNoFault(Parser parser) throws Exception {
        assumeTrue(parser.name().matches(System.getProperty("fuzz.only", ".*")));
        Path corpus = Files.createDirectories(WORK.resolve(parser + "/corpus"));
        for (byte[] seed : shortSeeds(parser)) {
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
                        // These hooks look for patterns that come from the input, and take most of a log reader's time.
                        "--disabled_hooks=" + SANITIZERS + "RegexRoadblocks" + File.pathSeparator + SANITIZERS
                                + "RegexInjection",
                        // Tracing each comparison of bytes would take most of the time.
                        "--trace=cov",
                        "-max_len=" + longestInput(parser),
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

    /** 0 lets Jazzer choose. */
    static int longestInput(Parser parser) {
        return switch (parser) {
            case GC_LOG, LEGACY_GC_LOG, OPENJ9_LOG -> LOG_PIECE;
            case WIRE, GCSPY_TRACE, NETBEANS -> 6000;
            case TUNINGFORK, OPENJ9_TRACE -> 20_000;
            default -> 0;
        };
    }

    static List<byte[]> shortSeeds(Parser parser) throws IOException {
        if (!LOGS.contains(parser)) {
            return parser.seeds();
        }
        List<byte[]> pieces = new ArrayList<>();
        for (byte[] log : parser.seeds()) {
            for (int from = 0; from < log.length; from += LOG_PIECE) {
                pieces.add(Arrays.copyOfRange(log, from, Math.min(log.length, from + LOG_PIECE)));
            }
        }
        return pieces;
    }
}
