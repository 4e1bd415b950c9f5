package org.heapspy.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.heapspy.model.ControlBits;
import org.heapspy.model.DataType;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Frame;
import org.heapspy.model.Limits;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.model.TileNames;
import org.heapspy.model.TileValues;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Heaps;
import org.heapspy.testing.Samples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CodecTest {
    @ParameterizedTest
    @MethodSource("org.heapspy.testing.Samples#captures")
    void capturesEncodeBackToTheirOwnBytes(String name) throws IOException {
        // This one has several commands in a message, and a tile name that is not UTF-8.
        boolean batched = name.equals("quirks");
        byte[] capture = Samples.bytes(name + ".wire");
        byte[] again = reencode(capture);
        assertThat(batched ? reencode(again) : again).isEqualTo(batched ? again : capture);
    }

    @Test
    void theClientSendsWhatTheOriginalSends() {
        var custom = List.of(new EventFilter(false, 0, false, 1), new EventFilter(true, 250, true, 1000));
        Map<String, MessageOutput> ours = Map.of(
                "handshake",
                Handshake.clientGreeting(false),
                "handshake-pause",
                Handshake.clientGreeting(true),
                "pause",
                CommandWriter.encode(Command.Signal.PAUSE_REQUEST),
                "play-one",
                CommandWriter.encode(Command.Signal.PLAY_ONE),
                "restart",
                CommandWriter.encode(Command.Signal.RESUME),
                "shutdown",
                CommandWriter.encode(Command.Signal.SHUTDOWN_REQUEST),
                "filters-default",
                CommandWriter.encode(new Command.Filters(EventFilter.defaults(2))),
                "filters-custom",
                CommandWriter.encode(new Command.Filters(custom)));
        assertThat(ours.entrySet().stream()
                        .map(entry -> entry.getKey() + "\t"
                                + HexFormat.ofDelimiter(" ").formatHex(Samples.toArray(entry.getValue()))))
                .containsExactlyInAnyOrderElementsOf(Samples.lines("client-to-server.txt").stream()
                        .filter(line -> !line.startsWith("#"))
                        .toList());
    }

    @Property(seed = "1")
    void commandsSurviveTheWire(@ForAll("commands") List<Command> commands) throws IOException {
        var out = new MessageOutput();
        commands.forEach(command -> CommandWriter.append(out, command));
        var reader =
                new CommandReader(Samples.input(Samples.toArray(out)), List.of(typedSpace()), Limits.MESSAGE_BYTES);
        for (Command command : commands) {
            assertThat(reader.next())
                    .usingRecursiveComparison()
                    .ignoringFields("tiles.identity")
                    .isEqualTo(command);
        }
        assertThat(reader.next()).isNull();
    }

    @Provide
    Arbitrary<List<Command>> commands() {
        Arbitrary<int[]> ints = Arbitraries.integers().array(int[].class).ofMaxSize(40);
        Arbitrary<String> texts = Arbitraries.strings().withChars("ab <>\né世").ofMaxLength(12);
        Arbitrary<Integer> ids = Arbitraries.integers().between(0, 255);
        Arbitrary<StreamLayout> streams = Combinators.combine(
                        ids,
                        Arbitraries.of(DataType.class),
                        texts,
                        Arbitraries.integers(),
                        Arbitraries.of(Presentation.class),
                        Arbitraries.of(PaintStyle.class),
                        texts.list().ofMaxSize(4))
                .as((id, type, text, n, presentation, style, names) -> new StreamLayout(
                        id,
                        type,
                        text,
                        n,
                        ~n,
                        n / 2,
                        n / 3,
                        text + "<",
                        text + ">",
                        presentation,
                        style,
                        255 - id,
                        n & 0xffffff,
                        names));
        Arbitrary<EventFilter> filters = Combinators.combine(
                        Arbitraries.of(true, false),
                        Arbitraries.integers().between(0, 10_000),
                        Arbitraries.of(true, false),
                        Arbitraries.integers().between(1, 1000))
                .as(EventFilter::new);
        return Arbitraries.<Command>oneOf(List.of(
                        Arbitraries.of(Command.Signal.class),
                        Combinators.combine(Arbitraries.of(DataType.class), ints)
                                .as((type, values) -> new Command.Values(
                                        0,
                                        type.ordinal(),
                                        type,
                                        Arrays.stream(values)
                                                .map(value -> value >> (32 - 8 * type.bytes()))
                                                .toArray())),
                        Combinators.combine(ids, Arbitraries.integers(), Arbitraries.integers())
                                .as(Command.Event::new),
                        Combinators.combine(ids, Arbitraries.bytes().array(byte[].class))
                                .as(Command.ControlBytes::new),
                        filters.list().ofMaxSize(20).map(Command.Filters::new),
                        ints.map(Command.EventCounts::new),
                        Combinators.combine(ids, ids, ints).as(Command.Summary::new),
                        Combinators.combine(ids, texts).as(Command.SpaceInfo::new),
                        Combinators.combine(
                                        texts,
                                        streams.list().ofMaxSize(3),
                                        texts.list().ofMaxSize(200))
                                .as((text, list, names) -> new Command.NewSpace(new SpaceLayout(
                                        1,
                                        text,
                                        "d" + text,
                                        "t",
                                        "b",
                                        "u",
                                        text.isEmpty(),
                                        list,
                                        TileNames.of(names.size(), names::get))))))
                .list()
                .ofMaxSize(8);
    }

    @ParameterizedTest
    @MethodSource("org.heapspy.testing.Samples#captures")
    void splitFramesAssembleToTheSameFrames(String name) throws IOException {
        Collected capture = Samples.decoded(name);
        assertThat(throughTheSplitter(capture.run, capture.frames).stream().map(Heaps::text))
                .containsExactlyElementsOf(capture.texts());
    }

    @Test
    void largeStreamsThatChangeALittleOrALotArriveWholeInAnyOrderOfAsking() throws IOException {
        var random = new Random(8);
        var out = new MessageOutput();
        List<int[]> sent = new ArrayList<>();
        int[] values = new int[5000];
        for (int safepoint = 0; safepoint < 300; safepoint++) {
            int[] next = Arrays.copyOf(values, safepoint < 200 ? 5000 : 4100);
            random.ints(safepoint % 90 == 0 ? 4000 : random.nextInt(40), 0, next.length)
                    .forEach(tile -> next[tile] = (short) random.nextInt());
            sent.add(next);
            CommandWriter.append(out, new Command.Values(0, 1, DataType.SHORT, next));
            values = next;
        }
        var reader =
                new CommandReader(Samples.input(Samples.toArray(out)), List.of(typedSpace()), Limits.MESSAGE_BYTES);
        List<TileValues> received = new ArrayList<>();
        while (reader.next() instanceof Command.Values command) {
            received.add(command.tiles());
        }
        random.ints(600, 0, 300)
                .forEach(
                        safepoint -> assertThat(received.get(safepoint).array()).isEqualTo(sent.get(safepoint)));
    }

    @Test
    void controlBytesAreSharedUntilTheyChangeAndEarlierOnesStayAsTheyWere() throws IOException {
        byte[] plain = new byte[200_000];
        byte[] marked = plain.clone();
        marked[150_000] = ControlBits.LINK;
        var out = new MessageOutput();
        Stream.of(plain, plain, marked)
                .forEach(control -> CommandWriter.append(out, new Command.ControlBytes(0, control)));
        var reader = new CommandReader(Samples.input(Samples.toArray(out)), List.of(), Limits.MESSAGE_BYTES);
        List<byte[]> received = new ArrayList<>();
        while (reader.next() instanceof Command.ControlBytes command) {
            received.add(command.control());
        }
        assertThat(received).containsExactly(plain, plain, marked);
        assertThat(received.get(1)).isSameAs(received.get(0));
    }

    @Test
    void summariesPast32BitsAreRescaledAndSaySoAndOurClientRestoresThem() throws IOException {
        Run run = Heaps.run(1);
        Frame small = Heaps.frame(run, 0, 5);
        Space huge =
                small.spaces().get(0).withStream(0, new StreamData(new int[] {5}, new long[] {3L << 30, 12L << 30}));
        var frame = new Frame(small.safepoint(), small.counts(), List.of(huge));
        Space sent = InfoTrailer.attach(frame).get(0);
        assertThat(sent.streams().get(0).summary()).containsExactly(3 << 20, 12 << 20);
        assertThat(sent.info()).contains("Used is in units of 1,024");
        assertThat(Heaps.text(throughTheSplitter(run, List.of(frame)).get(0))).isEqualTo(Heaps.text(frame));
    }

    @Test
    void aLengthPastItsLimitIsRefusedBeforeItsDataIsRead() {
        byte[] bytes = Samples.toArray(CommandWriter.encode(new Command.ControlBytes(0, new byte[1])));
        ByteBuffer.wrap(bytes).putInt(0, 1 << 29).putInt(10, Limits.TILES + 1);
        assertThatThrownBy(() -> new CommandReader(Samples.input(bytes), List.of(), Limits.MESSAGE_BYTES).next())
                .hasMessage("16,777,217 control bytes, where the limit is 16,777,216");
    }

    @Test
    void everyReadingSurvivesTheWire() throws IOException {
        Run run = Heaps.run(1);
        var readings = new Readings(1, Readings.Phase.AFTER, "Pause Young", "G1 Evacuation Pause", 2, 3, 4, 5, 6, 7);

        assertThat(throughTheSplitter(run, List.of(Heaps.frame(run, 0, 5).with(readings))))
                .extracting(Frame::readings)
                .containsExactly(readings);
    }

    @Test
    void aGreetingHasAtMost64Kilobytes() throws IOException {
        // The magic word, the byte order mark and the name's final zero take 14 bytes.
        String longest = "n".repeat(65_536 - 14);

        assertThat(Handshake.readServerGreeting(openingOf(longest))).isEqualTo(longest);
        assertThatThrownBy(() -> Handshake.readServerGreeting(openingOf(longest + "n")))
                .hasMessageContaining("65,536");
    }

    @Test
    void aFilterHasAtMostADelayOf10000AndAPeriodOf1000() {
        assertThatCode(() -> new EventFilter(true, 10_000, false, 1000)).doesNotThrowAnyException();
        assertThatThrownBy(() -> new EventFilter(true, 10_001, false, 1)).hasMessageContaining("10000");
        assertThatThrownBy(() -> new EventFilter(true, 0, false, 1001)).hasMessageContaining("1000");
    }

    private static MessageInput openingOf(String serverName) {
        return Samples.input(Samples.toArray(
                Handshake.serverOpening(new Run("gcspy", serverName, "", List.of(), List.of(), Map.of()))));
    }

    private static List<Frame> throughTheSplitter(Run run, List<Frame> frames) throws IOException {
        List<Command> commands = new ArrayList<>();
        var splitter = new FrameSplitter(run);
        frames.forEach(frame -> splitter.split(frame, null, commands::add));
        var assembler = new FrameAssembler(run);
        List<Frame> assembled = new ArrayList<>();
        for (Command command : commands) {
            Optional.ofNullable(assembler.apply(command)).ifPresent(assembled::add);
        }
        return assembled;
    }

    private static SpaceLayout typedSpace() {
        return Heaps.layout(
                0,
                Arrays.stream(DataType.values())
                        .map(type -> new StreamLayout(
                                type.ordinal(),
                                type,
                                "",
                                0,
                                0,
                                0,
                                0,
                                "",
                                "",
                                Presentation.PLAIN,
                                PaintStyle.PLAIN,
                                0,
                                0,
                                List.of()))
                        .toArray(StreamLayout[]::new));
    }

    private static byte[] reencode(byte[] capture) throws IOException {
        MessageInput in = Samples.input(capture);
        Run run = Handshake.readDescription(in, "wire", Handshake.readServerGreeting(in));
        MessageOutput out = Handshake.serverOpening(run);
        var reader = new CommandReader(in, run.spaces(), Limits.MESSAGE_BYTES);
        for (Command command = reader.next(); command != null; command = reader.next()) {
            CommandWriter.append(out, command);
        }
        return Samples.toArray(out);
    }
}
