package org.heapspy.damage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.heapspy.analysis.holders.MergedPaths;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.FoldedTree;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.file.FileSource;
import org.heapspy.model.Omission;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedDumpTest {
    @TempDir
    Path folder;

    @Test
    void aChainOfAMillionThatEndsInAMissingIdIsWhole() throws Exception {
        Collected run = read(SmallDump.chain(1_000_000).bytes());
        var heap = new HeapAnalysis(run.last().objects());
        var tree = new FoldedTree(heap, 10);

        assertThat(run.warnings).isEmpty();
        assertThat(tree.node(tree.children(FoldedTree.TOP).findFirst().orElseThrow()))
                .extracting(FoldedTree.Node::kind, FoldedTree.Node::count, FoldedTree.Node::retainedBytes)
                .containsExactly(FoldedTree.Kind.CHAIN, 1_000_000L, 16_000_000L);
        assertThat(MergedPaths.of(heap, ClassTotals.named(heap.graph(), "Node")).routes())
                .hasSize(1);
    }

    @Test
    void aCutDumpGivesWhatWasWholeAndIsUncertain() throws Exception {
        byte[] whole = SmallDump.chain(100).bytes();

        Collected run = read(Arrays.copyOf(whole, whole.length - 9 - 10 * 33 - 5));

        assertThat(run.warnings)
                .extracting(Warning::kind)
                .containsExactly(Warning.Kind.DUMP_READ_IN_PART, Warning.Kind.FILE_CUT_SHORT);
        assertThat(run.last().objects().graph().size()).isEqualTo(1 + 89);
        assertThat(run.last().objects().omissions()).contains(Omission.UNREAD_OBJECTS);
    }

    @Test
    void aFalseLengthAClassAboveItselfAndATwinAreDamage() throws Exception {
        for (SmallDump dump : List.of(
                SmallDump.chain(3).node(0x8000, 0, -1),
                new SmallDump(2, SmallDump.NODE).node(0x2000, 0, 8),
                SmallDump.chain(3).node(0x2000, 0, 8))) {
            Collected run = read(dump.bytes());

            assertThat(run.warnings)
                    .extracting(Warning::kind)
                    .containsExactly(Warning.Kind.DUMP_READ_IN_PART, Warning.Kind.FILE_DAMAGED);
            assertThat(run.last().objects().graph().size()).isGreaterThan(1);
        }
    }

    @Test
    void aFolderWithOnlyADumpSaysToNameIt() throws Exception {
        Files.write(folder.resolve("java_pid7.hprof"), SmallDump.chain(3).bytes());

        assertThatThrownBy(() -> Collected.from(new FileSource(folder)))
                .hasMessageContaining("holds the heap dump java_pid7.hprof");
    }

    private Collected read(byte[] dump) throws Exception {
        return Collected.from(new FileSource(Files.write(Files.createTempFile(folder, "", ".hprof"), dump)));
    }
}
