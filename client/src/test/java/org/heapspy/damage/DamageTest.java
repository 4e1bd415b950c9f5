package org.heapspy.damage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.heapspy.file.FileSource;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class DamageTest {
    private static final int TRIALS = Integer.getInteger("trials", 120);
    private static final List<String> EXTREMES = List.of(
            "0",
            "1",
            "-1",
            "",
            "255",
            "262144",
            "2147483647",
            "4294967296",
            "999999999999",
            "9223372036854775807",
            "99999999999999999999",
            "ffffffffffffffff",
            "7fffffffffffffff");

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void cutsAndMutationsEndInDataOrInAPlainError(Parser parser) throws IOException {
        var random = new Random(8);
        List<byte[]> seeds = parser.seeds();
        for (int trial = 0; trial < (parser == Parser.JFR ? TRIALS / 6 : TRIALS); trial++) {
            byte[] whole = seeds.get(trial % seeds.size());
            byte[] data =
                    Arrays.copyOf(whole, random.nextInt(3) == 0 ? 1 + random.nextInt(whole.length) : whole.length);
            for (int changes = random.nextInt(5); changes > 0; changes--) {
                // Headers are short, and matter most.
                int reach = random.nextBoolean() ? data.length : Math.min(data.length, 300);
                data[random.nextInt(reach)] =
                        (byte) (random.nextBoolean() ? random.nextInt() : 0x7f + random.nextInt(2) * 0x80);
            }
            assertThatCode(() -> parser.feed(data, folder))
                    .as("trial %d", trial)
                    .doesNotThrowAnyException();
        }
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "GC_LOG",
                "OPENJ9_LOG",
                "LEGACY_GC_LOG",
                "OPENJ9_TEMPLATES",
                "JSON_LINES",
                "SCENARIO",
                "LESSON",
                "CONDITION",
                "SOURCE_NAMES"
            })
    void anyNumberInATextMayBeExtreme(Parser parser) throws IOException {
        var random = new Random(9);
        List<byte[]> seeds = parser.seeds();
        for (int trial = 0; trial < TRIALS; trial++) {
            int oneIn = 1 << random.nextInt(9);
            String text = Pattern.compile("(?<=0x)\\p{XDigit}+|(?!0x)\\d+")
                    .matcher(new String(seeds.get(trial % seeds.size()), UTF_8))
                    .replaceAll(number -> random.nextInt(oneIn) == 0
                            ? EXTREMES.get(random.nextInt(EXTREMES.size()))
                            : number.group());
            assertThatCode(() -> parser.feed(text.getBytes(UTF_8), folder))
                    .as("trial %d", trial)
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void aZipEntryWithAMalformedNameIsStillRead() throws Exception {
        byte[] zip = Parser.ARCHIVE.seeds().get(0);
        zip[7] |= 8;
        zip[30] = (byte) 0xff;
        Path file = Files.write(folder.resolve("archive"), zip);
        assertThat(Collected.from(new FileSource(file)).frames).isNotEmpty();
    }

    @ParameterizedTest
    @EnumSource(
            value = ZipMethod.class,
            names = {"ZSTD", "ZSTD_DEPRECATED", "XZ", "LZMA", "PPMD"})
    void aCutZipOfAMethodThatNeedsAnotherLibraryIsRefusedInWords(ZipMethod method) throws Exception {
        byte[] zip = Arrays.copyOf(Parser.ARCHIVE.seeds().get(0), 2000);
        zip[8] = (byte) method.getCode();
        Path file = Files.write(folder.resolve("archive"), zip);
        assertThatThrownBy(() -> new FileSource(file).run(frame -> {})).hasMessageContaining("Unpack it first");
    }

    @Test
    void aGzipBombEndsWithWhatCameBeforeIt() throws Exception {
        Path bomb = folder.resolve("bomb.gz");
        try (var out = new GZIPOutputStream(Files.newOutputStream(bomb))) {
            out.write(Parser.GC_LOG.seeds().get(1));
            byte[] blank = "\n".repeat(1 << 20).getBytes(UTF_8);
            for (int megabytes = 0; megabytes < 80; megabytes++) {
                out.write(blank);
            }
        }
        Collected run = Collected.from(new FileSource(bomb));
        assertThat(run.frames).isNotEmpty();
        assertThat(run.warnings).anyMatch(warning -> warning.name(1).contains("400 times"));
    }

    @Test
    void aRecordingWithFramesButNoEventsEndsPlainly() throws IOException {
        byte[] data = Files.readAllBytes(Path.of("src/test/resources/damaged/no-events.heapspy"));
        assertThatCode(() -> Parser.RECORDING.feed(data, folder)).doesNotThrowAnyException();
    }

    @Test
    void shenandoahsSampleInALogOfG1IsNoFault() throws IOException {
        byte[] data = Files.readAllBytes(Path.of("src/test/resources/damaged/two-collectors.log"));
        assertThatCode(() -> Parser.GC_LOG.feed(data, folder)).doesNotThrowAnyException();
    }
}
