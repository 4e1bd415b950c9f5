package org.heapspy.file;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.heapspy.file.Fixtures.own;
import static org.heapspy.file.Fixtures.pauses;
import static org.heapspy.file.Fixtures.read;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.storage.TemporaryFolderException;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class FoldersAndArchivesTest {
    @TempDir
    Path folder;

    private Map<String, byte[]> files;

    @BeforeEach
    void takeTheRotatedLog() throws IOException {
        files = Packing.rotatedLog();
    }

    @ParameterizedTest
    @ValueSource(strings = {"field/rotated.zip", "field/rotated.tar.gz"})
    void anArchiveOfRotatedLogsIsOneRun(String name) throws Exception {
        Collected run = read(own(name));
        assertWhole(run);
        assertThat(run.run.facts())
                .containsEntry("Rotated files", "rot.log.1, rot.log.2, rot.log.3, rot.log.4, rot.log.0, rot.log");
    }

    @ParameterizedTest
    @EnumSource
    void strayFilesAndCopiesArePassedOver(Packing packing) throws Exception {
        files.put("rotated.zip", Files.readAllBytes(own("field/rotated.zip")));
        files.put("rot.log.2.gz", Packing.gzip(file("rot.log.2")));
        files.put("earlier/rot.log", Arrays.copyOf(file("rot.log"), 3000));
        files.put("README", "Logs of Tuesday. See GC(70) and later.\n\nThanks\n".getBytes(UTF_8));
        files.put("__MACOSX/._rot.log", new byte[] {0, 5, 22, 7, 0, 2, 0, 0, 'M', 'a', 'c'});
        files.put(".DS_Store", new byte[] {0, 0, 0, 1, 'B', 'u', 'd', '1', 0, 0, 16, 0});
        files.put("app.log", "12:00:01 INFO Using Serial\n12:00:02 INFO port open\n".getBytes(UTF_8));
        files.put(
                "hs_err_pid7.log",
                "# JRE version: OpenJDK\nGC Heap History (2 events):\nHeap Region Size: 1M\n".getBytes(UTF_8));
        files.put("app.jar", Packing.zip(Map.of("sample.log", Fixtures.bytes(own("hotspot/g1-plain-jdk17.log.gz")))));
        files.put("java_pid7.hprof", Arrays.copyOf("JAVA PROFILE 1.0.2".getBytes(UTF_8), 70 << 20));
        files.put("core", new byte[70 << 20]);
        files.put("empty", new byte[0]);
        assertWhole(packed(packing));
    }

    @ParameterizedTest
    @EnumSource
    void filesMayHaveAnyNameWrapperOrEncoding(Packing packing) throws Exception {
        files = Map.of(
                "logs/z.txt", Packing.gzip(file("rot.log.1")),
                "logs/gc.log-20261226", text("rot.log.2").getBytes(UTF_16),
                "logs/old/c-json.log",
                        WrappedLogsTest.docker(text("rot.log.3"), 50).getBytes(UTF_8),
                "gc.log.4.current", ("\0".repeat(9000) + text("rot.log.4")).getBytes(UTF_8),
                "b.zip", Packing.zip(Map.of("b", file("rot.log.0"))),
                "a", file("rot.log"));
        assertWhole(packed(packing));
    }

    @Test
    void aLastLineWithNoEndingStaysApartFromTheNextFile() throws Exception {
        files.replaceAll((name, bytes) -> Arrays.copyOf(bytes, bytes.length - 1));
        Path logs = Packing.FOLDER.write(folder, files);
        assertThat(read(logs.resolve("rot.log")).texts())
                .isEqualTo(read(own("field/rotated.zip")).texts());
        files = Map.of("gc.log.0", pause(0).strip().getBytes(UTF_8), "gc.log", pause(1).getBytes(UTF_8));
        assertThat(pauses(read(Packing.FOLDER.write(folder, files).resolve("gc.log"))))
                .containsExactly(1500L, 1500L);
    }

    @ParameterizedTest
    @EnumSource
    void aFileMissingFromTheMiddleIsALoss(Packing packing) throws Exception {
        files.remove("rot.log.3");
        assertThat(packed(packing).warnings).singleElement().satisfies(warning -> {
            assertThat(warning.kind()).isEqualTo(Warning.Kind.ROTATED_FILE_MISSING);
            assertThat(warning.names()).containsExactly("rot.log.2", "rot.log.4");
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"ZIP", "TAR", "TAR_GZ"})
    void aCutArchiveGivesWhatWasWholeAndSaysSo(Packing packing) throws Exception {
        byte[] whole = Files.readAllBytes(packing.write(folder.resolve("whole"), files));
        int step = packing == Packing.TAR ? 512 : 97;
        for (int kept = whole.length / 2 / step * step; kept < whole.length - 2 * step; kept += step) {
            Collected run = read(folder, Arrays.copyOf(whole, kept));
            assertThat(pauses(run)).hasSizeGreaterThan(15);
            assertThat(run.warnings)
                    .as("%d bytes", kept)
                    .anyMatch(warning -> warning.kind() == Warning.Kind.FILE_CUT_SHORT
                            && warning.name(0).equals("made"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aDamagedFileDoesNotHideTheLaterOnes(Packing packing) throws Exception {
        byte[] gzip = Packing.gzip(file("rot.log.1"));
        files.put("rot.log.1", Arrays.copyOf(gzip, gzip.length / 2));
        Collected run = packed(packing);
        assertThat(run.last().readings())
                .isEqualTo(read(own("field/rotated.zip")).last().readings());
        assertThat(run.warnings)
                .anyMatch(warning -> warning.kind() == Warning.Kind.FILE_CUT_SHORT
                        && warning.name(0).equals("rot.log.1"));
    }

    @Test
    void aWrongChecksumInAZipIsDamage() throws Exception {
        byte[] zip = Packing.zip(files);
        zip[new String(zip, StandardCharsets.ISO_8859_1).indexOf("PK\1\2") + 16] ^= 1;
        assertThat(read(folder, zip).warnings).extracting(Warning::kind).containsExactly(Warning.Kind.FILE_DAMAGED);
    }

    @Test
    void aBombInAnArchiveIsStopped() throws Exception {
        files.put("rot.log.4", (text("rot.log.4") + "\n".repeat(80 << 20)).getBytes(UTF_8));
        Collected run = packed(Packing.ZIP);
        assertThat(pauses(run)).hasSize(61);
        assertThat(run.warnings).extracting(Warning::kind).containsExactly(Warning.Kind.FILE_PAST_LIMIT);
    }

    @Test
    void ofTwoTracesTheOneThatIsNotReadIsNamed() throws Exception {
        files = Map.of(
                "a.trc",
                Fixtures.bytes(own("openj9/gencon.trc.gz")),
                "b.heapspy",
                Files.readAllBytes(own("version-1.heapspy")));
        assertThat(packed(Packing.ZIP).warnings)
                .anyMatch(warning -> warning.kind() == Warning.Kind.FILES_NOT_READ
                        && warning.name(1).equals("b.heapspy"));
    }

    @Test
    void flightRecordingsAreChainedAloneAndNamedBesideLogs() throws Exception {
        List<byte[]> chunks = new ArrayList<>(List.of(
                Fixtures.bytes(own("hotspot/g1-default-jdk17.jfr.gz")),
                Fixtures.bytes(own("hotspot/g1-regions-jdk17.jfr.gz"))));
        chunks.sort(Comparator.comparingLong(chunk -> ByteBuffer.wrap(chunk).getLong(32)));
        Path joined = Files.write(
                Files.write(folder.resolve("joined"), chunks.get(0)), chunks.get(1), StandardOpenOption.APPEND);
        var recordings = Map.of("b.jfr", chunks.get(0), "a.jfr", chunks.get(1));
        assertThat(pauses(read(Packing.TAR.write(folder.resolve("chunks"), recordings))))
                .isEqualTo(pauses(read(joined)));
        files.putAll(recordings);
        Collected run = packed(Packing.FOLDER);
        assertThat(pauses(run)).hasSize(61);
        assertThat(run.warnings).extracting(Warning::kind).containsExactly(Warning.Kind.FILES_BESIDE_LOG);
    }

    @Test
    void theLogOfAnotherVmIsNotJoinedOn() throws Exception {
        files.put("other.log", ("[0.004s][info][gc] Using G1\n" + pause(0)).getBytes(UTF_8));
        Collected run = packed(Packing.FOLDER);
        assertThat(pauses(run)).hasSize(61);
        assertThat(run.warnings)
                .singleElement()
                .matches(warning -> warning.kind() == Warning.Kind.FILES_BESIDE_LOG
                        && warning.name(6).equals("other.log"));
    }

    @Test
    void logsThatAreTooOldAreRefusedByName() {
        files = Map.of("gc.log.0", "[Inc GC 512K->504K(1536K), 0.0011 secs]\n".getBytes(UTF_8));
        assertThatThrownBy(() -> packed(Packing.ZIP)).hasMessageContaining("train collector");
    }

    @Test
    void aMissingTemporaryFolderIsNoFaultOfTheArchive() {
        String usual =
                System.setProperty("java.io.tmpdir", folder.resolve("none").toString());
        try {
            assertThatThrownBy(() -> read(own("field/rotated.zip"))).hasCauseInstanceOf(TemporaryFolderException.class);
        } finally {
            System.setProperty("java.io.tmpdir", usual);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void logsOpenOnWindowsAndMacOsWhereCaseDoesNotMatter(boolean windows) throws Exception {
        try (FileSystem system = Jimfs.newFileSystem(windows ? Configuration.windows() : Configuration.osX())) {
            Path root = system.getRootDirectories().iterator().next();
            Packing.FOLDER.write(root, files);
            assertWhole(read(root));
            assertWhole(read(root.resolve("ROT.LOG")));
            assertWhole(read(Packing.ZIP.write(system.getPath("logs.zip"), files)));
            Path trace = Files.copy(own("openj9/gencon.trc.gz"), system.getPath("gc.trc"));
            Files.copy(own("openj9/templates/J9TraceFormat.dat"), system.getPath("J9TraceFormat.dat"));
            assertThat(read(trace).run.facts())
                    .containsValue(trace.toAbsolutePath().getParent().toString());
        }
    }

    private static void assertWhole(Collected run) {
        assertThat(run.warnings).isEmpty();
        assertThat(pauses(run)).hasSize(61);
        assertThat(pauses(run).stream().mapToLong(Long::longValue).sum()).isEqualTo(106_337);
    }

    private static String pause(int id) {
        return "[" + (id + 1) + ".000s][info][gc] GC(" + id
                + ") Pause Young (Normal) (G1 Evacuation Pause) 6M->2M(64M) 1.500ms\n";
    }

    private Collected packed(Packing packing) throws IOException, SourceException {
        return read(packing.write(folder.resolve("input"), files));
    }

    private byte[] file(String name) {
        return requireNonNull(files.get(name));
    }

    private String text(String name) {
        return new String(file(name), UTF_8);
    }
}
