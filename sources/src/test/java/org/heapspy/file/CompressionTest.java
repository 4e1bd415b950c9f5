package org.heapspy.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.heapspy.file.Fixtures.own;
import static org.heapspy.file.Fixtures.pauses;
import static org.heapspy.file.Fixtures.read;
import static org.heapspy.file.Fixtures.warningKinds;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.CRC32;
import org.apache.commons.lang3.ArrayUtils;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionTest {
    private static final Path LOG = own("hotspot/g1-plain-jdk17.log.gz");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"field/packed", "field/packed/gc.log"})
    void aLogWhoseOlderFilesAreXzAndZstdIsOneRun(String name) throws Exception {
        Collected run = read(own(name));
        assertThat(pauses(run)).hasSize(135);
        assertThat(pauses(run).stream().mapToLong(Long::longValue).sum()).isEqualTo(327_692);
        assertThat(run.warnings).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aPackedLogReadsAsThePlainOneAlsoInPartsAndFromAPipe(Compressor compressor) throws Exception {
        byte[] log = Fixtures.bytes(LOG);
        byte[] joined = ArrayUtils.addAll(
                compressor.pack(Arrays.copyOf(log, 500)), compressor.pack(Arrays.copyOfRange(log, 500, log.length)));
        assertThat(read(folder, joined).texts()).isEqualTo(read(LOG).texts());
        InputStream usual = System.in;
        System.setIn(new ByteArrayInputStream(joined));
        try {
            assertThat(read(FileSource.STANDARD_INPUT).texts())
                    .isEqualTo(read(LOG).texts());
        } finally {
            System.setIn(usual);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPackedTarIsAnArchive(Compressor compressor) throws Exception {
        Path tar = Packing.TAR.write(folder.resolve("logs.tar"), Packing.rotatedLog());
        Collected run = read(folder, compressor.pack(Files.readAllBytes(tar)));
        assertThat(pauses(run)).hasSize(61);
        assertThat(run.warnings).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aCutIsToldFromDamageAndBothAreLosses(Compressor compressor) throws Exception {
        Map<String, byte[]> files = Packing.rotatedLog();
        byte[] oldest = compressor.pack(files.get("rot.log.1"));
        files.put("rot.log.1", Arrays.copyOf(oldest, oldest.length - 20));
        assertThat(warningKinds(read(Packing.FOLDER.write(folder, files))))
                .contains(Warning.Kind.FILE_CUT_SHORT)
                .doesNotContain(Warning.Kind.FILE_DAMAGED);
        oldest[oldest.length / 2] ^= 0x55;
        files.put("rot.log.1", oldest);
        assertThat(warningKinds(read(Packing.FOLDER.write(folder, files)))).contains(Warning.Kind.FILE_DAMAGED);
    }

    @Test
    void aZstdWindowMayHave8Megabytes() throws Exception {
        byte[] header = {0x28, (byte) 0xb5, 0x2f, (byte) 0xfd, 0, 13 << 3, 1 << 3 | 1, 0, 0, 'x'};
        assertThat(Fixtures.bytes(Files.write(folder.resolve("at"), header))).containsExactly('x');
        header[5]++;
        assertThatThrownBy(() -> read(folder, header)).hasMessageContainingAll("over 8 MB", "--long");
    }

    @Test
    void anXzDictionaryMayHave256Megabytes() throws Exception {
        assertThat(read(folder, xzWithDictionary(32)).texts())
                .isEqualTo(read(LOG).texts());
        assertThatThrownBy(() -> read(folder, xzWithDictionary(33))).hasMessageContaining("over 256 MB");
    }

    /** Rewrites the first block's header, in which the code 32 stands for 256 MB, and 33 for the next size. */
    private static byte[] xzWithDictionary(int code) throws IOException {
        byte[] packed = Compressor.XZ.pack(Fixtures.bytes(LOG));
        packed[16] = (byte) code;
        var checksum = new CRC32();
        checksum.update(packed, 12, 8);
        return ByteBuffer.wrap(packed)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(20, (int) checksum.getValue())
                .array();
    }

    @ParameterizedTest
    @ValueSource(strings = {"rot.log.1.lz4", "rot.log.1.7z", "rot.log.1.Z", "rot.log.1.br", "rot.log.1"})
    void anOldestFileThatIsNotReadIsALoss(String name) throws Exception {
        Map<String, byte[]> files = Packing.rotatedLog();
        files.remove("rot.log.1");
        files.put(
                name,
                switch (name.substring(name.lastIndexOf('.'))) {
                    case ".lz4" -> new byte[] {4, 0x22, 0x4d, 0x18, 1};
                    case ".7z" -> new byte[] {'7', 'z', (byte) 0xbc, (byte) 0xaf, 0x27, 0x1c};
                    case ".Z" -> new byte[] {0x1f, (byte) 0x9d, (byte) 0x90};
                    case ".br" -> new byte[] {0x1b, 0, 3};
                    default -> "<html>404 Not Found</html>\n".getBytes(UTF_8);
                });
        Path logs = Packing.FOLDER.write(folder.resolve("logs"), files);
        for (Path input : new Path[] {logs, logs.resolve("rot.log"), Packing.TAR.write(folder.resolve("tar"), files)}) {
            assertThat(read(input).warnings)
                    .singleElement()
                    .matches(warning -> warning.dataLost() && warning.name(0).equals(name));
        }
    }

    @Test
    void aChunkOfAFlightRecordingThatIsNotRecognisedIsALoss() throws Exception {
        var chunks = Map.of(
                "2026_01_31_09_59.jfr",
                new byte[100],
                "2026_01_31_10_00.jfr",
                Fixtures.bytes(own("hotspot/g1-default-jdk17.jfr.gz")));
        assertThat(warningKinds(read(Packing.FOLDER.write(folder, chunks))))
                .containsExactly(Warning.Kind.FILE_NOT_RECOGNISED);
    }

    @Test
    void anArchiveThatCannotBeLookedIntoIsALossAndOtherProgramsFilesAreNot() throws Exception {
        Map<String, byte[]> files = Packing.rotatedLog();
        files.put("syslog.2.lz4", new byte[] {4, 0x22, 0x4d, 0x18, 1});
        files.put("rot.log.7", new byte[0]);
        files.put("rot.log.8", "[9.001s][info][gc,heap,exit] Heap\n".getBytes(UTF_8));
        files.put("older.7z", new byte[] {'7', 'z', (byte) 0xbc, (byte) 0xaf, 0x27, 0x1c});
        assertThat(read(Packing.FOLDER.write(folder, files)).warnings)
                .singleElement()
                .matches(warning -> warning.dataLost() && warning.name(0).equals("older.7z"));
    }
}
