package org.heapspy.tuningfork;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.file.Fixtures.bytes;
import static org.heapspy.file.Fixtures.framesOf;
import static org.heapspy.file.Fixtures.json;
import static org.heapspy.file.Fixtures.own;
import static org.heapspy.file.Fixtures.pauses;
import static org.heapspy.file.Fixtures.read;
import static org.heapspy.file.Fixtures.space;
import static org.heapspy.file.Fixtures.stream;
import static org.heapspy.file.Fixtures.warningKinds;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Report;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.TileNames;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TuningForkTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"genms-3.1.1", "gencopy-3.1.1", "genms-3.1.4"})
    void pagesLimitsAndEventsAreThoseOfTheWorkload(String name) throws Exception {
        Collected run = read(trace(name));
        JsonNode expected = expected(name);
        assertThat(run.warnings).isEmpty();
        assertThat(run.run.spaces().stream().map(SpaceLayout::name))
                .containsExactlyElementsOf(expected.get("spaces")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList());
        assertThat(pages(run.last())).isEqualTo(numbers(expected.get("finalPages")));
        assertStates(framesOf(run, "GC Start", "GC Stop"), expected.path("gcEvents"), expected);
        assertStates(framesOf(run, "Inferred collection"), expected.path("nurseryRestarts"), expected);
        assertThat(pauses(run)).hasSize(expected.get("collectionsMarked").asInt());
        assertThat(run.frames.stream()
                        .map(frame -> frame.readings().limitBytes())
                        .filter(limit -> limit > 0)
                        .distinct())
                .containsExactlyElementsOf(
                        numbers(expected.get("heapSizes")).stream().distinct().toList());
        assertThat(framesOf(run, "Allocation").size())
                .isGreaterThan(5 * expected.get("collectionsRun").asInt());
        assertThat(run.last().counts()[0])
                .isEqualTo(expected.at("/eventCounts/GC Start").asLong());

        List<Report.Entry> log = run.reports(Report.Entry.class);
        assertThat(log)
                .hasSize(expected.get("events").asInt())
                .isSortedAccordingTo(Comparator.comparingLong(Report.Entry::ticks));
        assertThat(log.get(log.size() - 1).ticks())
                .isEqualTo(expected.get("lastTick").asLong());
        assertThat(run.last().safepoint().timeMicros())
                .isEqualTo(log.get(log.size() - 1).timeMicros());
        assertThat(log.stream()
                        .collect(Collectors.groupingBy(Report.Entry::thread, Collectors.counting()))
                        .values())
                .containsExactlyInAnyOrderElementsOf(numbers(expected.get("eventsPerFeedlet")));
    }

    @ParameterizedTest
    @CsvSource({"genms-3.1.1, collectionsMarked", "gencopy-3.1.1, collectionsMarked", "genms-3.1.4, collectionsRun"})
    void collectionsAreThoseOfTheWorkload(String name, String count) throws Exception {
        Collected run = read(trace(name));
        JsonNode expected = expected(name);
        List<GcCollection> collections = run.reports(GcCollection.class);
        assertThat(collections).hasSize(expected.get(count).asInt());
        assertThat(collections)
                .filteredOn(collection -> collection.scope() == GcCollection.Scope.FULL)
                .hasSize(expected.get("fullHeapCollectionsRun").asInt());
        assertThat(collections.stream()
                        .flatMap(collection -> collection.pauses().stream())
                        .map(GcCollection.Pause::micros))
                .containsExactlyElementsOf(pauses(run));
        assertThat(run.run.traits().startEpochMillis())
                .isEqualTo(expected.get("firstTick").asLong() / 1_000_000);
    }

    @Test
    void aCollectionHasItsCauseAndItsPools() throws Exception {
        List<GcCollection> collections = read(trace("genms-3.1.1")).reports(GcCollection.class);
        assertThat(collections)
                .filteredOn(collection -> collection.cause() == GcCollection.Cause.EXPLICIT)
                .extracting(GcCollection::scope)
                .containsExactly(GcCollection.Scope.FULL);
        GcCollection first = collections.get(0);
        assertThat(first.cause()).isEqualTo(GcCollection.Cause.ALLOCATION);
        assertThat(first.pool(GcCollection.Pool.YOUNG).before()).isEqualTo(2536 * 4096);
        assertThat(first.pool(GcCollection.Pool.YOUNG).after()).isZero();
        assertThat(first.pool(GcCollection.Pool.LARGE_OBJECTS).before()).isEqualTo(128 * 4096);
        assertThat(first.promotedBytes())
                .isEqualTo(first.pool(GcCollection.Pool.OLD).after())
                .isPositive();
        assertThat(first.estimated()).isTrue();
    }

    @Test
    void anEventOfAnyTypeIsInTheLog() throws Exception {
        List<Report.Entry> log = read(trace("gencopy-3.1.1")).reports(Report.Entry.class);
        assertThat(log)
                .filteredOn(entry -> entry.type().equals("Request"))
                .hasSize(84)
                .first()
                .extracting(Report.Entry::text, Report.Entry::time)
                .containsExactly("Id=1, Bytes=5000000001, Load=0.25, Path=/café/1", "12:53:20.650737126");
        assertThat(log)
                .extracting(Report.Entry::thread)
                .contains("wörker-二", "CollectorThread #2", "CollectorThread #3");
    }

    @Test
    void tilesAreNamedByUnsignedAddresses() throws Exception {
        TileNames names =
                space(read(trace("genms-3.1.1")).last(), "nursery").layout().tileNames();
        assertThat(names.get(0)).matches(" \\[0x9\\w{7}-0x9\\w{7}\\)");
    }

    @Test
    void aCutTraceKeepsEveryWholeEvent() throws Exception {
        Collected run = read(trace("genms-3.1.1-cut"));
        JsonNode expected = expected("genms-3.1.1-cut");
        assertThat(run.reports(Report.Entry.class))
                .hasSize(expected.get("events").asInt()
                        + expected.get("wholeEventsInsideCutChunk").asInt());
        assertThat(warningKinds(run)).contains(Warning.Kind.TUNING_FORK_UNFINISHED, Warning.Kind.FILE_CUT_SHORT);
    }

    @Test
    void aTraceThatEndsBetweenChunksIsKnownByItsOpenThreads() throws Exception {
        byte[] whole = bytes(trace("genms-3.1.1"));
        assertThat(warningKinds(read(folder, Arrays.copyOf(whole, 203_459))))
                .contains(Warning.Kind.TUNING_FORK_UNFINISHED);
    }

    @Test
    void aFalseLengthEndsTheReading() throws Exception {
        byte[] file = bytes(trace("genms-3.1.1"));
        ByteBuffer.wrap(file).putInt(203_459 + 8, Integer.MAX_VALUE);
        Collected run = read(folder, file);
        assertThat(run.warnings).anyMatch(warning -> warning.name(1).contains("2,147,483,647 bytes in a chunk"));
        assertThat(run.reports(Report.Entry.class)).hasSize(7207);
    }

    /** Release 3.1.2 writes the nursery's releases and no GC events. Renaming the two types makes such a trace. */
    @ParameterizedTest
    @ValueSource(strings = {"genms-3.1.1", "gencopy-3.1.1"})
    void collectionsAreInferredFromReleasesWhereThereAreNoGcEvents(String name) throws Exception {
        String file = new String(bytes(trace(name)), StandardCharsets.ISO_8859_1);
        Collected run = read(folder, file.replace("GC St", "No St").getBytes(StandardCharsets.ISO_8859_1));
        assertThat(framesOf(run, "Inferred collection"))
                .hasSize(expected(name).get("collectionsRun").asInt());
        assertThat(pauses(run)).isEmpty();
    }

    private static void assertStates(List<Frame> frames, JsonNode states, JsonNode expected) {
        assertThat(frames).hasSize(states.size());
        for (int at = 0; at < frames.size(); at++) {
            assertThat(pages(frames.get(at))).isEqualTo(numbers(states.get(at).get("pages")));
            assertThat(frames.get(at).readings().limitBytes())
                    .isEqualTo(states.get(at).get("heapBytes").asLong());
            assertThat(frames.get(at).safepoint().timeMicros())
                    .isEqualTo((states.get(at).get("tick").asLong()
                                    - expected.get("firstTick").asLong())
                            / 1000);
        }
    }

    private static List<Long> pages(Frame frame) {
        return frame.spaces().stream()
                .map(space -> {
                    StreamData pages = stream(space, "Pages");
                    assertThat(IntStream.of(pages.values()).asLongStream().sum())
                            .isEqualTo(pages.summary()[0]);
                    return pages.summary()[0];
                })
                .toList();
    }

    private static List<Long> numbers(JsonNode list) {
        return list.valueStream().map(JsonNode::asLong).toList();
    }

    private static Path trace(String name) {
        return own("tuningfork/" + name + ".trace.gz");
    }

    private static JsonNode expected(String name) throws IOException {
        return json(own("tuningfork/" + name + ".expected.json.gz"));
    }
}
