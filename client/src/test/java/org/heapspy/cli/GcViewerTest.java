package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.tagtraum.perf.gcviewer.imp.DataReaderFacade;
import com.tagtraum.perf.gcviewer.model.GCModel;
import com.tagtraum.perf.gcviewer.model.GcResourceFile;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * GCViewer reads the same real logs. It differs by design in two ways. Its run ends at the start of the last pause's
 * line and its rate is of bytes freed, where ours is of bytes allocated between the first collection and the last. So
 * those two are compared through their totals, with the heap's use at both ends allowed for.
 */
class GcViewerTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "healthy-g1-jdk17",
                "explicit-g1-jdk17",
                "explicit-serial-jdk8",
                "promotion-parallel-jdk8",
                "promotion-parallel-jdk17"
            })
    void pausesAndAllocationAgree(String name) throws Exception {
        String log = "../sources/src/test/resources/ailments/" + name + ".log.gz";
        GCModel theirs = new DataReaderFacade().loadModel(new GcResourceFile(log));
        JsonNode ours = CommandResult.of("info", log, "--json").json();
        List<JsonNode> collections =
                CommandResult.of("export", log, "--table", "collections").rows();
        JsonNode first = collections.get(0);
        JsonNode last = collections.get(collections.size() - 1);
        double seconds = (last.get("endMs").asDouble() - first.get("endMs").asDouble()) / 1000;
        double freed = ours.at("/figures/allocationBytesPerSecond").asDouble() * seconds
                + first.get("usedBefore").asDouble()
                - last.get("usedAfter").asDouble();

        assertThat(ours.at("/pauses/count").asInt()).isEqualTo(theirs.getPause().getN());
        assertThat(ours.at("/pauses/totalMs").asDouble())
                .isCloseTo(1000 * theirs.getPause().getSum(), withinPercentage(0.1));
        assertThat(ours.at("/pauses/maxMs").asDouble())
                .isCloseTo(1000 * theirs.getPause().getMax(), withinPercentage(0.1));
        assertThat(freed / 1024).isCloseTo((double) theirs.getFreedMemory(), withinPercentage(3));
        assertThat(ours.at("/figures/overheadPercent").asDouble()
                        / 100
                        * last.get("endMs").asDouble())
                .isCloseTo((100 - theirs.getThroughput()) * 10 * theirs.getRunningTime(), withinPercentage(3));
    }
}
