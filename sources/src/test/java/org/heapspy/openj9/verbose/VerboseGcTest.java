package org.heapspy.openj9.verbose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.file.Fixtures.framesOf;
import static org.heapspy.file.Fixtures.own;
import static org.heapspy.file.Fixtures.pauses;
import static org.heapspy.file.Fixtures.read;
import static org.heapspy.file.Fixtures.shared;
import static org.heapspy.file.Fixtures.space;
import static org.heapspy.file.Fixtures.stream;
import static org.heapspy.file.Fixtures.text;
import static org.heapspy.file.Fixtures.warningKinds;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerboseGcTest {
    private static final Path GENCON = own("openj9/gencon.verbosegc.xml.gz");

    @TempDir
    Path folder;

    @Test
    void scavengesAgreeWithTheTraceOfTheSameRun() throws Exception {
        Collected log = read(GENCON);
        Collected trace = read(own("openj9/gencon.trc.gz"));
        assertThat(afterEach(log, "Scavenge").map(VerboseGcTest::summaries))
                .hasSize(43)
                .containsExactlyElementsOf(afterEach(trace, "Scavenge")
                        .map(VerboseGcTest::summaries)
                        .toList());
        assertThat(pauses(log)).hasSize(pauses(trace).size() + 2).startsWith(8085L);
        assertThat(log.frames.get(0).safepoint().timeMicros()).isEqualTo(454_000);
        assertThat(log.run.facts()).containsEntry("Collector", "gencon").containsEntry("Heap limit", "64 MB");
        assertThat(log.warnings).isEmpty();
    }

    @Test
    void balancedHasItsEdenAndAgreesWithItsTrace() throws Exception {
        Collected log = read(own("openj9/balanced.verbosegc.xml.gz"));
        assertThat(summaries(log.frames.get(0)))
                .isEqualTo("Eden [16514792, 16777216], Other regions [262424, 16777216]");
        assertThat(framesOf(log, "Partial GC").stream()
                        .map(frame -> frame.readings().usedBytes()))
                .hasSize(20)
                .containsExactlyElementsOf(framesOf(read(own("openj9/balanced.trc.gz")), "Partial GC").stream()
                        .map(frame -> frame.readings().usedBytes())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"SampleIBMJ9_R28_af_scavenge_full_header.txt, 2", "SampleIBMJ9_R28_sys_global.txt, 1"})
    void otherPeoplesLogsHaveTheirCollections(String name, int collections) throws Exception {
        assertThat(pauses(read(shared("public/gc-logs/" + name)))).hasSize(collections);
    }

    @Test
    void anUntidyLogReadsAsTheCleanOne() throws Exception {
        String clean = text(GENCON);
        for (String untidy : List.of(
                clean.replace("</verbosegc>", ""),
                clean.replace("\n", "\r\n"),
                clean.replace("\n", ""),
                clean.replace(" total=", "\n total="),
                clean.replaceAll("(ms=\"\\d+)\\.", "$1,"),
                "Starting <app> & co\n" + clean.replace("\n  <mem-info", "\nif a < b && <init> fails\n  <mem-info"))) {
            Collected run = read(folder, untidy.getBytes(UTF_8));
            assertThat(run.texts()).isEqualTo(read(GENCON).texts());
            assertThat(pauses(run)).isEqualTo(pauses(read(GENCON)));
            assertThat(run.warnings).isEmpty();
        }
    }

    @Test
    void aLogCutInACollectionKeepsThoseBefore() throws Exception {
        String clean = text(GENCON);
        Collected run = read(
                folder,
                clean.substring(0, clean.lastIndexOf("<mem type=\"tenure\"") + 9)
                        .getBytes(UTF_8));
        assertThat(run.frames).hasSize(read(GENCON).frames.size() - 1);
        assertThat(warningKinds(run)).contains(Warning.Kind.LOG_ENDS_IN_COLLECTION);
    }

    @Test
    void anExternalEntityIsNeverRead() throws Exception {
        Path secret = Files.writeString(folder.resolve("secret"), "hidden");
        String log = text(GENCON)
                .replace("<verbosegc", "<!DOCTYPE verbosegc [<!ENTITY x SYSTEM \"" + secret.toUri() + "\">]><verbosegc")
                .replace("-Xgcpolicy:gencon", "&x;");
        assertThat(read(folder, log.getBytes(UTF_8)).run.facts()).containsEntry("Collector", "&x;");
    }

    @Test
    void theSchemaOfJava5HasTheHeapBeforeAndAfter() throws Exception {
        Collected run = read(folder, """
                <af type="tenured" id="1" timestamp="Tue Jul 01 13:49:13 2008" intervalms="0.000">
                  <time exclusiveaccessms="0.025" />
                  <tenured freebytes="100" totalbytes="4000"><soa freebytes="0" totalbytes="3900" /><loa freebytes="100" totalbytes="100" /></tenured>
                  <gc type="global" id="1"><tenured freebytes="3000" totalbytes="4000" /></gc>
                  <tenured freebytes="2900" totalbytes="4000"><loa freebytes="60" totalbytes="100" /></tenured>
                  <time totalms="5.5" />
                </af>
                """.getBytes(UTF_8));
        assertThat(run.frames.stream().map(VerboseGcTest::summaries))
                .containsExactly(
                        "Old space [3900, 3900], Large object area [0, 100]",
                        "Old space [1060, 3900], Large object area [40, 100]");
        assertThat(pauses(run)).containsExactly(5500L);
    }

    private static Stream<Frame> afterEach(Collected run, String event) {
        return framesOf(run, event).stream().filter(frame -> frame.readings().phase() != Readings.Phase.BEFORE);
    }

    private static String summaries(Frame frame) {
        return frame.spaces().stream()
                .map(space -> space.layout().name() + " "
                        + Arrays.toString(stream(space, "Used").summary()))
                .collect(Collectors.joining(", "));
    }
}
