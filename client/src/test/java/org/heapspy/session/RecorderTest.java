package org.heapspy.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.heapspy.derive.DerivingSink;
import org.heapspy.file.FileSource;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Run;
import org.heapspy.model.Stall;
import org.heapspy.model.StreamLayout;
import org.heapspy.open.SourceSpec;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Heaps;
import org.heapspy.testing.LibraryJvm;
import org.heapspy.text.WarningText;
import org.heapspy.timeline.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecorderTest {
    @TempDir
    Path folder;

    @Test
    void saveAsKeepsCollectionsAndStallsEachAfterItsFrames() throws Exception {
        Path log = Path.of("../sources/src/test/resources/field/zgc-plain.log.gz");
        SourceReader reader = readerOf(log);
        Collected original = Collected.from(new FileSource(log));
        new FileSource(log).run(reader);
        Path saved = folder.resolve("saved.heapspy");
        RunSaver.saveAll(reader, saved, Progress.IGNORED);
        reader.discard();
        Collected copy = Collected.from(new FileSource(saved));
        assertThat(copy.reports(GcCollection.class)).isNotEmpty().isEqualTo(original.reports(GcCollection.class));
        assertThat(copy.reports(Stall.class)).hasSize(23).isEqualTo(original.reports(Stall.class));
        assertThat(Collected.first(original.frames.size() / 2, new FileSource(saved))
                        .reports(GcCollection.class))
                .isNotEmpty()
                .hasSizeLessThan(original.reports(GcCollection.class).size());
    }

    @Test
    void saveAsWorksOutTheHoldersOfADumpIfTheWindowHasNot() throws Exception {
        Path dump = LibraryJvm.dump(folder, 10);
        SourceReader reader = readerOf(dump);
        new FileSource(dump).run(reader);
        Path saved = folder.resolve("saved.heapspy");

        RunSaver.saveAll(reader, saved, Progress.IGNORED);
        reader.discard();

        assertThat(Collected.from(new FileSource(saved)).last().layouts().get(0).streams())
                .map(StreamLayout::name)
                .containsExactly("Used", "Class", "Holder", "Reachable", "Garbage");
    }

    @Test
    void aRecordingStartedMidRunHasWhatEndsAtItsFirstFrameAndLaterOnce() throws Exception {
        Run run = Heaps.run(1);
        Path file = folder.resolve("rest.heapspy");
        SourceReader reader = readerOf(folder.resolve("never read"));
        var sink = new DerivingSink(reader);
        sink.begin(run);
        for (int index = 0; index < 8; index++) {
            Frame frame = Heaps.frame(run, index, index);
            sink.frame(frame);
            sink.report(Stall.endingAt(Stall.Kind.PACING, frame.safepoint().timeMicros(), 10, String.valueOf(index)));
            if (index == 3) {
                reader.recorder().start(file, reader.run());
            }
        }
        reader.discard();
        Collected copy = Collected.from(new FileSource(file));
        assertThat(copy.frames).hasSize(5);
        assertThat(copy.reports(GcCollection.class))
                .extracting(GcCollection::lastSafepoint)
                .containsExactly(3L, 5L, 7L);
        assertThat(copy.reports(Stall.class)).extracting(Stall::thread).containsExactly("3", "4", "5", "6", "7");
    }

    @Test
    void aSaveThatIsCancelledAtItsEndKeepsTheOldFile() throws Exception {
        Path old = Files.writeString(folder.resolve("old"), "old");
        SourceReader reader = readerOf(folder.resolve("never read"));
        reader.begin(Heaps.run(1));

        assertThatThrownBy(() -> RunSaver.saveAll(reader, old, share -> {
                    throw new CancellationException();
                }))
                .isInstanceOf(CancellationException.class);
        reader.discard();

        assertThat(old).hasContent("old");
        assertThat(folder.toFile().list()).containsOnly("old");
    }

    @Test
    void aRecordingWhoseSourceFailsStaysBesideTheOldOneAndSaysWhere() throws Exception {
        Path old = Files.writeString(folder.resolve("old"), "old");
        Run run = Heaps.run(1);
        SourceReader reader = readerOf(folder.resolve("never read"));
        reader.begin(run);
        reader.recorder().start(old, reader.run());
        reader.frame(Heaps.frame(run, 0, 5));

        reader.warning(Warning.of(Warning.Kind.SOURCE_FAILED, "It broke."));
        reader.discard();

        assertThat(old).hasContent("old");
        Path beside = folder.toFile()
                .listFiles((in, name) -> name.endsWith(".partial"))[0]
                .toPath();
        assertThat(Collected.from(new FileSource(beside)).frames).hasSize(1);
        assertThat(reader.run().warnings())
                .map(WarningText::of)
                .anyMatch(text -> text.contains("the new one is " + beside.getFileName()));
    }

    private static SourceReader readerOf(Path file) {
        return new SourceReader(
                new SourceSpec.File(file, null), new Session.Options(false, Long.MAX_VALUE, Long.MAX_VALUE));
    }
}
