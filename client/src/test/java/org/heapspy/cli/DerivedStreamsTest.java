package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.LibraryJvm;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every command knows the streams that a dump's dominators give. */
class DerivedStreamsTest {
    private static final List<String> STREAMS = List.of("Used", "Class", "Holder", "Reachable", "Garbage");

    @TempDir
    static Path folder;

    private static String dump;

    @BeforeAll
    static void dumpWithGarbage() throws IOException {
        dump = folder.resolve("library.hprof").toString();
        try (var jvm = new LibraryJvm(Jdks.OURS, folder, 20_000, "-Xmx256m")) {
            jvm.jcmd("GC.heap_dump", "-all", dump);
        }
    }

    @Test
    void checkTestsTheGarbageThatExportWrites() throws IOException {
        long garbage = CommandResult.of("export", dump)
                .rows()
                .get(0)
                .at("/spaces/0/streams/4/summary/0")
                .asLong();

        assertThat(garbage).isPositive();
        assertThat(statusWhen("summary(Heap, Garbage) = " + garbage)).isEqualTo(3);
        assertThat(statusWhen("summary(Heap, Garbage) > " + garbage)).isZero();
        assertThat(CommandResult.of("check", dump, "--when", "Garbage > 0").out())
                .isEqualTo("Garbage > 0: holds.\n");
        assertThat(statusWhen("Holder = Library.LOANS")).isEqualTo(3);
    }

    @Test
    void infoExportRecordAndServeHaveTheSameStreams() throws IOException {
        String recording = folder.resolve("library.heapspy").toString();
        CommandResult.of("record", dump, "-o", recording);
        String frames = CommandResult.of("export", dump).out();

        assertThat(CommandResult.of("info", dump).out()).contains(String.join(", ", STREAMS));
        for (String source : List.of(dump, recording)) {
            assertThat(CommandResult.of("info", source, "--json").json().at("/spaces/0/streams"))
                    .map(name -> name.asText())
                    .isEqualTo(STREAMS);
        }
        assertThat(CommandResult.of("export", recording).out()).isEqualTo(frames);
        assertThat(CommandResult.of("export", ServeTest.serve(dump))
                        .rows()
                        .get(0)
                        .at("/spaces/0/streams")
                        .findValuesAsText("name"))
                .isEqualTo(STREAMS);
    }

    @Test
    void renderOffersThemAndPaintsThemInEveryFormat() throws IOException {
        assertThat(render("none.png", "Nothing").err()).contains("Choose from: " + String.join(", ", STREAMS) + ".");
        render("holder.svg", "Holder");
        render("holder.gif", "Holder");
        render("used.gif", "Used");

        assertThat(Files.readString(folder.resolve("holder.svg"))).contains("Library.LOANS");
        assertThat(Files.mismatch(folder.resolve("holder.gif"), folder.resolve("used.gif")))
                .isNotNegative();
    }

    private static int statusWhen(String condition) {
        return CommandResult.of("check", dump, "--when", condition).status();
    }

    private static CommandResult render(String file, String stream) {
        return CommandResult.of("render", dump, "--stream", stream, "-o", folder.resolve(file));
    }
}
