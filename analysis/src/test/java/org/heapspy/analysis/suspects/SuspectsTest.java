package org.heapspy.analysis.suspects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.heapspy.analysis.suspects.Suspect.Trend;
import org.heapspy.model.OldObjects;
import org.heapspy.model.OldObjects.Link;
import org.heapspy.model.OldObjects.Root;
import org.heapspy.model.OldObjects.Sample;
import org.heapspy.model.Readings;
import org.junit.jupiter.api.Test;

/** Each recording lasts 100 seconds. */
class SuspectsTest {
    private static final long SECOND = 1_000_000;
    private static final long NEVER = Readings.UNKNOWN;
    private static final List<Long> RISING = List.of(1000L, 2000L, 3000L, 4000L);
    private static final List<Long> LEVEL = List.of(1000L, 2000L, 2000L, 2000L);
    private static final Link ELEMENT = new Link("java.lang.Object[]", "", false);
    private static final Link LIST = new Link("java.util.ArrayList", "elementData", false);

    @Test
    void aLeakIsToldFromACacheAndFromStartUp() {
        Suspects suspects = of(RISING, NEVER, held("CACHE", 60, 99), held("CONFIG", 0, 5), held("ORDERS", 0, 99));

        assertThat(suspects.all())
                .extracting(
                        Suspect::holder, Suspect::line, Suspect::trend, Suspect::growthBytes, Suspect::bytesPerSecond)
                .containsExactly(
                        tuple("Shop.ORDERS", "shop.Shop.ORDERS:1", Trend.GROWING, 4000L, 40L),
                        tuple("Shop.CONFIG", "shop.Shop.CONFIG:1", Trend.EARLY, NEVER, NEVER),
                        tuple("Shop.CACHE", "shop.Shop.CACHE:1", Trend.REPLACED, NEVER, NEVER));
        assertThat(suspects.likely()).extracting(Suspect::holder).containsExactly("Shop.ORDERS");
    }

    @Test
    void aLeakThatWasSampledInTwoBurstsKeepsGrowing() {
        assertThat(trends(RISING, NEVER, held("TRAIL", 0, 9), held("TRAIL", 94, 95)))
                .containsExactly(Trend.GROWING);
    }

    @Test
    void nothingKeepsGrowingInAHeapThatHasLevelledOff() {
        assertThat(trends(LEVEL, NEVER, held("ORDERS", 0, 99))).containsExactly(Trend.THROUGHOUT);
        assertThat(trends(List.of(1000L, 2000L, 3000L, 3000L), NEVER, held("ORDERS", 0, 99)))
                .containsExactly(Trend.THROUGHOUT);
    }

    @Test
    void survivorsThatFilledTheQueueAreALeakOnlyIfTheHeapKeptItsPace() {
        assertThat(trends(RISING, NEVER, held("ORDERS", 0, 20))).containsExactly(Trend.PROBABLY_GROWING);
        assertThat(trends(List.of(100L, 2000L, 2200L, 2400L), NEVER, held("ORDERS", 0, 20)))
                .containsExactly(Trend.EARLY);
    }

    @Test
    void aCacheWhoseOldestEntriesHaveDiedIsNoLeak() {
        assertThat(trends(RISING, NEVER, pathless("CACHE", 0, 9), held("CACHE", 10, 99)))
                .containsExactly(Trend.REPLACED);
    }

    @Test
    void withoutPathsOnlyAnOldCollectionTellsSurvivorsFromGarbage() {
        assertThat(trends(RISING, NEVER, pathless("ORDERS", 0, 99))).containsExactly(Trend.UNKNOWN);
        assertThat(trends(RISING, 10 * SECOND, pathless("ORDERS", 0, 99))).containsExactly(Trend.UNKNOWN);
        assertThat(trends(RISING, 80 * SECOND, pathless("ORDERS", 0, 99), pathless("GARBAGE", 81, 99)))
                .containsExactly(Trend.GROWING, Trend.UNKNOWN);
    }

    @Test
    void withNeitherStacksNorPathsOnlyAClassOfTheProgramIsBlamed() {
        Stream<Sample> samples = Stream.of("byte[]", "shop.Order")
                .flatMap(type -> LongStream.range(0, 99)
                        .mapToObj(second -> new Sample(type, second * SECOND, List.of(), List.of(), Root.NONE)));

        assertThat(of(RISING, 90 * SECOND, samples).all())
                .extracting(Suspect::mainClass, Suspect::trend)
                .containsExactly(tuple("shop.Order", Trend.GROWING), tuple("byte[]", Trend.UNKNOWN));
    }

    @Test
    void aHolderIsTheFieldAboveTheCollection() {
        var payload = new Link("shop.Entry", "payload", false);
        var shop = new Link("shop.Shop", "INSTANCE", true);

        assertThat(pathOf(payload, ELEMENT, LIST, new Link("shop.Shop", "orders", false), shop))
                .containsExactly("Shop.INSTANCE", "Shop.orders");
        assertThat(pathOf(
                        new Link("java.util.LinkedHashMap$Entry", "value", false),
                        new Link("java.util.HashMap$Node[]", "", false),
                        new Link("shop.Shop$1", "table", false),
                        shop))
                .containsExactly("Shop.INSTANCE");
        assertThat(pathOf(
                        payload,
                        ELEMENT,
                        LIST,
                        new Link("java.lang.ThreadLocal$ThreadLocalMap$Entry", "value", false),
                        shop))
                .containsExactly("a ThreadLocal");
        assertThat(pathOf(payload, ELEMENT, LIST)).containsExactly("a local variable");
    }

    private static List<String> pathOf(Link... links) {
        return SampleOrigin.pathOf(new Sample("byte[]", 0, List.of(), List.of(links), Root.LOCAL_VARIABLE));
    }

    private static Stream<Sample> held(String field, int from, int to) {
        List<Link> path = List.of(ELEMENT, LIST, new Link("shop.Shop", field, true));
        return pathless(field, from, to)
                .map(sample ->
                        new Sample(sample.className(), sample.allocatedMicros(), sample.stack(), path, Root.OTHER));
    }

    /** One for each second. */
    private static Stream<Sample> pathless(String method, int from, int to) {
        List<String> stack = List.of("java.util.Arrays.copyOf:9", "shop.Shop." + method + ":1", "shop.Shop.main:2");
        return LongStream.rangeClosed(from, to)
                .mapToObj(second -> new Sample("byte[]", second * SECOND, stack, List.of(), Root.NONE));
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    private static List<Trend> trends(List<Long> floors, long oldCollection, Stream<Sample>... samples) {
        return of(floors, oldCollection, samples).all().stream()
                .map(Suspect::trend)
                .toList();
    }

    @SafeVarargs
    private static Suspects of(List<Long> floors, long oldCollection, Stream<Sample>... samples) {
        Stream<Sample> all = Stream.empty();
        for (Stream<Sample> more : samples) {
            all = Stream.concat(all, more);
        }
        return Suspects.of(new OldObjects(0, 100 * SECOND, oldCollection, floors, all.toList()));
    }
}
