package org.heapspy.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.heapspy.column.ColumnStore;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongColumn;
import org.heapspy.column.Segments;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Nothing is kept without POSIX permissions.")
class IndexCacheTest {
    private static final long[] FIGURES = LongStream.range(0, 1000).toArray();

    @TempDir
    Path folder;

    private final AtomicInteger indexings = new AtomicInteger();
    private IndexCache cache;
    private Path dump;

    @BeforeEach
    void makeADump() throws IOException {
        cache = new IndexCache(folder.resolve("cache/indexes"), 20_000);
        dump = Files.writeString(folder.resolve("dump"), "one");
    }

    @Test
    void anIndexIsMadeOnceAndOnlyItsOwnerCanReadIt() throws IOException {
        assertThat(isKept(dump)).isFalse();
        assertThat(isKept(dump)).isTrue();
        for (Path path : all()) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                    .endsWith("------");
        }
    }

    @Test
    void aDumpThatHasChangedIsIndexedAfreshThoughItsSizeAndTimeAreTheSame() throws IOException {
        isKept(dump);
        FileTime time = Files.getLastModifiedTime(dump);
        Object changed = Files.getAttribute(dump, "unix:ctime");
        while (Files.getAttribute(dump, "unix:ctime").equals(changed)) {
            Files.setLastModifiedTime(Files.writeString(dump, "two"), time);
        }

        assertThat(isKept(dump)).isFalse();
    }

    @Test
    void aFileOfTheIndexThatIsCutZeroedOrMissingIsReplaced() throws IOException {
        isKept(dump);
        for (Path file : all().stream().filter(Files::isRegularFile).toList()) {
            byte[] whole = Files.readAllBytes(file);
            for (byte[] damaged : List.of(Arrays.copyOf(whole, whole.length / 2), new byte[whole.length])) {
                Files.write(file, damaged);
                assertThat(List.of(isKept(dump), isKept(dump))).as("%s", file).containsExactly(false, true);
            }
            Files.delete(file);
            assertThat(List.of(isKept(dump), isKept(dump))).containsExactly(false, true);
        }
    }

    @Test
    void theIndexOfAnotherDumpIsNotUsed() throws IOException {
        isKept(dump);
        Path first = dumps().get(0);
        Path other = Files.writeString(folder.resolve("other"), "two");
        cache.storeFor(other);
        FileUtils.copyDirectory(
                first.toFile(),
                dumps().stream()
                        .filter(each -> !each.equals(first))
                        .findFirst()
                        .orElseThrow()
                        .toFile());

        assertThat(isKept(other)).isFalse();
    }

    @Test
    void twoCommandsAtOnceEachGetAWholeIndexAndLeaveOne() throws IOException {
        long[] outer = cache.storeFor(dump).figures("figures", () -> {
            assertThat(isKept(dump)).isFalse();
            return FIGURES;
        });

        assertThat(outer).isEqualTo(FIGURES);
        assertThat(isKept(dump)).isTrue();
        assertThat(dumps().get(0).toFile().list()).containsExactly("figures");
    }

    @Test
    void workThatIsCancelledOrKilledLeavesNothing() throws IOException {
        assertThatThrownBy(() -> cache.storeFor(dump).index("figures", columns -> {
                    columns.put("figures", 1);
                    throw new CancellationException();
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(dumps().get(0)).isEmptyDirectory();

        Files.createDirectory(dumps().get(0).resolve("part-999999999-figures-1"));
        cache.storeFor(dump);
        assertThat(dumps().get(0)).isEmptyDirectory();
    }

    @Test
    void theIndexThatWasUsedLongestAgoIsEvicted() throws IOException {
        Path second = Files.writeString(folder.resolve("second"), "two");
        isKept(dump);
        isKept(second);
        isKept(dump);
        isKept(Files.writeString(folder.resolve("third"), "three"));

        assertThat(FileUtils.sizeOfDirectory(cache.folder().toFile())).isLessThanOrEqualTo(cache.budget());
        assertThat(List.of(isKept(dump), isKept(second))).containsExactly(true, false);
    }

    @Test
    void anIndexLargerThanTheBudgetIsNotKeptAndEvictsNoOther() throws IOException {
        isKept(dump);
        Path large = Files.writeString(folder.resolve("large"), "two");

        assertThat(cache.storeFor(large).figures("figures", () -> new long[10_000]))
                .hasSize(10_000);
        assertThat(dumps()).hasSize(1);
        assertThat(isKept(dump)).isTrue();
    }

    @Test
    void aCacheThatCannotBeWrittenCostsOnlyTime() throws IOException {
        KeptColumns store = cache.storeFor(dump);
        FileUtils.deleteDirectory(folder.resolve("cache").toFile());
        Files.createFile(folder.resolve("cache"));

        assertThat(store.figures("figures", () -> FIGURES)).isEqualTo(FIGURES);
        assertThat(List.of(isKept(dump), isKept(dump))).containsOnly(false);
    }

    @Test
    void withNoBudgetTheFolderIsNotMade() {
        cache = new IndexCache(cache.folder(), 0);

        assertThat(List.of(isKept(dump), isKept(dump))).containsOnly(false);
        assertThat(folder.resolve("cache")).doesNotExist();
    }

    @Test
    void aColumnHasLongIndexesAndKeepsItsElementsAsItGrows() {
        var store = new ScratchColumns();
        long[] indexes = {0, (1 << 28) - 1, 1 << 28, Integer.MAX_VALUE, 1L << 31, 1L << 32};
        IntColumn ints = store.ints((1L << 32) + 1);
        IntStream.range(0, indexes.length).forEach(at -> ints.set(indexes[at], at + 1));
        IntColumn grown = ints.withRoom(ints.size() + 1, store);
        grown.set(ints.size(), 7);
        LongColumn longs = store.longs((1 << 27) + 1);
        longs.set(1 << 27, Long.MIN_VALUE);

        assertThat(LongStream.of(indexes).mapToObj(grown::get)).containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(List.of(longs.get(0), longs.get(1 << 27))).containsExactly(0L, Long.MIN_VALUE);
    }

    @Test
    void columnsThatFitNoArrayAreKeptAndGrowLikeThoseThatDo() {
        cache = new IndexCache(cache.folder(), 3L << 30);
        long last = Segments.FULL / Long.BYTES;
        cache.storeFor(dump)
                .index("large", columns -> columns.newLongs("column", last + 1).set(last, 7));
        IntColumn small = ColumnStore.JAVA_HEAP.ints(2);
        small.set(1, 5);

        assertThat(cache.storeFor(dump)
                        .index("large", columns -> indexings.incrementAndGet())
                        .longs("column")
                        .get(last))
                .isEqualTo(7);
        assertThat(indexings).hasValue(0);
        assertThat(small.withRoom(1L << 29, new ScratchColumns()).get(1)).isEqualTo(5);
    }

    private boolean isKept(Path file) {
        int before = indexings.get();
        assertThat(cache.storeFor(file).figures("figures", () -> {
                    indexings.incrementAndGet();
                    return FIGURES;
                }))
                .isEqualTo(FIGURES);
        return indexings.get() == before;
    }

    private List<Path> dumps() {
        return Stream.of(cache.folder().toFile().listFiles()).map(File::toPath).toList();
    }

    private List<Path> all() throws IOException {
        try (Stream<Path> paths = Files.walk(cache.folder())) {
            return paths.toList();
        }
    }
}
