package org.heapspy.damage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.heapspy.file.FileSource;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DamageTest {
    private static final int TRIALS = 120;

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
        assertThat(run.warnings).anyMatch(warning -> warning.text().contains("400 times"));
    }
}
