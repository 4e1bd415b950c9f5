package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.browse.Browsing;
import org.heapspy.browse.ObjectPreview;
import org.heapspy.file.FileSource;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Programs;
import org.heapspy.text.ValueText;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A string at a limit is whole, and a longer one ends in an ellipsis. */
@Tag("slow")
class TextLimitsTest {
    private static final int IN_INSPECTOR = 1000;
    private static final int IN_SQL = 1 << 24;

    record Note(int length, String text) {}

    public static void main(String[] args) throws IOException {
        List<Note> notes = Stream.of(IN_INSPECTOR, IN_INSPECTOR + 1, IN_SQL, IN_SQL + 1)
                .map(length -> new Note(length, "x".repeat(length)))
                .toList();
        try {
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(args[0], true);
        } finally {
            Reference.reachabilityFence(notes);
        }
    }

    @Test
    void stringsAreCutWhereTheManualSays(@TempDir Path folder) throws Exception {
        Path dump = folder.resolve("notes.hprof");
        Programs.runMain(TextLimitsTest.class, dump);
        var java = (JavaHeap) Collected.from(new FileSource(dump)).last().objects();
        var browsing = new Browsing(new HeapAnalysis(java), false);
        List<Integer> strings = IntStream.range(0, java.graph().size())
                .filter(ClassTotals.named(java.graph(), Note.class.getName()))
                .boxed()
                .sorted(Comparator.comparingLong(
                        note -> java.primitive(note, "length").orElseThrow()))
                .map(note -> java.reference(note, "text"))
                .toList();

        assertThat(strings)
                .map(string -> ObjectPreview.of(browsing, string, true).text().endsWith("…"))
                .containsExactly(false, true, true, true);
        assertThat(strings)
                .map(string -> ValueText.whole(java, string).orElseThrow().endsWith("…"))
                .containsExactly(false, false, false, true);
        assertThat(CommandResult.ofSuccess(
                                "query",
                                dump,
                                "--format",
                                "csv",
                                "--sql",
                                "select ends_with(text, '…') as cut from \"Note\" order by length")
                        .out()
                        .lines())
                .containsExactly("cut", "false", "false", "false", "true");
    }
}
