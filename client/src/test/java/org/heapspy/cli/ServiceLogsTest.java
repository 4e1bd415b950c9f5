package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.heapspy.testing.SharedFiles;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logs of real services, from Microsoft's gctoolkit-testdata. The verdicts are model-labelled, from each log's chart and text. */
@Tag("slow")
class ServiceLogsTest {
    @ParameterizedTest
    @CsvSource({
        "282_sun_gc.log, out-of-memory leak long-pause",
        "600_gc.log, ''",
        "755_gc.log, heap-too-small evacuation-failure long-pause",
        "815_gc.log, heap-too-small long-pause",
        "863_gc.log, heap-too-small explicit-gc evacuation-failure concurrent-failure long-pause",
        "959_gc.log.lasttest, long-pause",
        "LS_gc.log.20121116_193624, ''",
        "amit.barcap.log, long-pause",
        "gc-master.log, concurrent-failure long-pause",
        "gc.RAC7.log, long-pause",
        "gc1gc_details_adaptivesizing_rset.log, evacuation-failure long-pause",
        "gc_23am_18users_ok.log, explicit-gc long-pause",
        "gc_ccpcc01_late.log, long-pause",
        "lead_up_to_problem_gc_www1_2013_10_19.log, long-pause",
        "neo4j-gc.log.20140625, long-pause",
        "ossm-gc.2012-02-01.142455.log, evacuation-failure concurrent-failure long-pause",
        "par.cms.wd.wt.webapp.log, explicit-gc long-pause",
        "premature3.log, cpu-starved evacuation-failure long-pause",
        "ps.cause.tenuring.details.v17051.log, long-pause",
        "rightmove_parse_errors.log, cpu-starved long-pause",
        "server1-gc.log, long-pause",
        "shenandoah.log.0, heap-too-small concurrent-failure long-pause",
        "tlab_broken_gc_locker.log, long-pause"
    })
    void eachHasTheseFindingsAndNoOthers(String log, String rules) throws IOException {
        assertThat(Verdicts.of(serviceLog(log + ".gz")).troubles().stream()
                        .map(trouble -> trouble.substring(trouble.indexOf(' ') + 1))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(rules);
    }

    @Test
    void aCrisisOfHoursIsFoundThoughTheHeapRecovers() throws IOException {
        Verdicts verdicts = Verdicts.of(serviceLog("282_sun_gc.log.gz"));
        assertThat(verdicts.text("out-of-memory", "evidence")).startsWith("From 1 h 52 min to 9 h 42 min");
        assertThat(verdicts.text("leak", "evidence")).contains("to 1 h 52 min");
    }

    @Test
    void burstsAreNotAveragedOverTheDay() throws IOException {
        assertThat(Verdicts.of(serviceLog("ossm-gc.2012-02-01.142455.log.gz")).text("concurrent-failure", "evidence"))
                .contains("From 1 h 42 min to 4 h 21 min", "29 minutes", "41 times, in 2 bursts");
    }

    @Test
    void pausesWithLinesOnTlabsInsideAreAllRead() throws IOException {
        JsonNode info = Verdicts.infoOn(serviceLog("tlab_broken_gc_locker.log.gz"));
        assertThat(info.at("/pauses/count").asInt()).isEqualTo(10);
        assertThat(info.get("warnings").toString()).doesNotContain("cannot be parsed");
    }

    private static Path serviceLog(String name) {
        return SharedFiles.get("public/gc-logs/services/" + name);
    }
}
