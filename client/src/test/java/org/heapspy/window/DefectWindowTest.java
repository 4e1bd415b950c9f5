package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.Point;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.heapspy.cli.JsonObjectsTest;
import org.heapspy.connection.Address;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.server.Driver;
import org.heapspy.server.HeapWalk;
import org.heapspy.server.ServerInterpreter;
import org.heapspy.source.Threads;
import org.heapspy.testing.Heaps;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.objects.ObjectsCanvas;
import org.heapspy.wire.Command;
import org.heapspy.wire.CommandWriter;
import org.heapspy.wire.Handshake;
import org.junit.jupiter.api.Test;

class DefectWindowTest extends WindowTestBase {
    private final AtomicInteger safepoints = new AtomicInteger();

    @Test
    void aLiveCollectorIsPausedAtItsFirstBadPointerWhichIsRedAndCanBeTracedBack() throws IOException {
        // The second object is stored at #20, and is gone from #30 on.
        try (ServerInterpreter server = serve((event, heap) -> {
            heap.root("stack[0]", 0x1000).object(0x1000, 32, "Pair").field("car", safepoints.get() < 20 ? 0 : 0x1020);
            if (safepoints.get() < 30) {
                heap.object(0x1020, 32, "Pair");
            }
        })) {
            open(Address.of(server.getServerAddress()), false);

            expectStatus("Paused at #30 ");
            expect("Defect title", "A reachable object was freed");
            expectText("Defect", "field car of Pair at 0x1000 points to 0x1020, where no object starts.");
            eventually(() -> assertThat(redPixels()).isGreaterThan(100));
            assertThat(safepoints).as("the collector has not run on").hasValue(30);

            click("When did it last change?");
            expectStatus("#20 ");
            eventually(() -> assertThat(redPixels()).isZero());
            click("Show it");
            expectStatus("#30 ");
            click("Hide");
            eventually(() -> assertThat(isShowing("Defect title", JLabel.class)).isFalse());
        }
    }

    @Test
    void aBreakpointOnAFieldStopsTheCollectorAndObjectsCanBeTurnedOff() throws IOException {
        try (ServerInterpreter server = serve((event, heap) -> heap.root("stack[0]", 0x1000)
                .object(0x1000, 32, "Pair")
                .field("car", safepoints.get() < 40 ? 0 : 0x1000))) {
            open(Address.of(server.getServerAddress()), true);
            click("Step");
            expectStatus("Paused at #0 ");

            click("stack[0] = 0x1000");
            expect("Object: Address", "0x1000");
            click("Break on car");
            choose("Resume the VM");
            expectStatus("Paused at #40 ");
            choose("Copy the address");
            eventually(() -> assertThat(clipboard()).isEqualTo("0x1000"));

            choose("Ask the server for objects");
            click("Step");
            expectStatus("Paused at #41 ");
            expect("Object heading", "No objects");
        }
    }

    @Test
    void aServerThatVanishesGetsABannerAndAFinding() throws IOException {
        try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            open("127.0.0.1:" + server.getLocalPort(), false);
            try (Socket client = server.accept()) {
                Channels.newChannel(client.getOutputStream())
                        .write(CommandWriter.append(Handshake.serverOpening(Heaps.run(4)), new Command.Event(0, 1, 0))
                                .bytes());
                expectStatus("#0 ");
            }

            expect("Defect title", "The server vanished without a shutdown");
            tab("Findings");
            expectText("Evidence: The server vanished without a shutdown", "The last safepoint was #0");
        }
    }

    @Test
    void aFileOpensAtItsCorruptionAndAnObjectWithNoIdIsFollowedBack() throws IOException {
        open(
                lines(
                        "run",
                        JsonObjectsTest.line("Tick", "a=10 b=0 | 10 | 20"),
                        JsonObjectsTest.line("Tick", "a=10 b=10 | 10 | 20"),
                        JsonObjectsTest.line("GC start", "a=10 b=10 | 10 | 20"),
                        JsonObjectsTest.line("GC end", "a=40 b=10 | 40")),
                false);
        expectStatus("#3 ");

        click("a = 0x40");
        expect("Object: Address", "0x40");
        press(KeyEvent.VK_LEFT);
        expect("Object: Address", "0x10");
        choose("Clear the selection");
        click("Last change of b");
        expectStatus("#1 ");
        tab("Holders");
        expectRow("Table of holders", "root a", "16 B");
    }

    @Test
    void twoSidesShareTheirStreamAndTileWhoseAddressCanBeCopied() throws IOException {
        String line = """
                {"event":"Tick","spaces":[{"name":"%s","start":"0x7f0000","tileBytes":4096,"streams":[{"name":"Used","values":[1,2,3]},{"name":"Age","sum":false,"values":[4,5,6]}]}]}""";
        show(
                OpenRequest.of(
                        new SourceSpec.File(lines("one", line.formatted("Left"))),
                        new SourceSpec.File(lines("two", line.formatted("Right")))),
                false);

        pick("Stream of Left", "Age");
        clickTile("Left", 2);
        choose("Copy the address");

        eventually(() -> assertThat(clipboard()).isEqualTo("0x7f2000"));
        eventually(() -> assertThat(onSwing(find("Stream of Right", Chooser.class)::getSelectedItem))
                .hasToString("Age"));
        robot.click(find("Second side", JPanel.class), new Point(40, 8));
        choose("Inspector");
        expect("Tile heading", "Tile 2");
    }

    private Path lines(String name, String... lines) throws IOException {
        return Files.write(folder.resolve(name + ".jsonl"), List.of(lines));
    }

    private long redPixels() {
        ObjectsCanvas canvas = find("Objects", ObjectsCanvas.class);
        return onSwing(() -> {
            var image = new BufferedImage(canvas.getWidth(), canvas.getHeight(), BufferedImage.TYPE_INT_RGB);
            canvas.paint(image.createGraphics());
            // The legend has a red swatch of its own.
            return IntStream.of(
                            image.getRGB(0, 40, image.getWidth(), image.getHeight() - 40, null, 0, image.getWidth()))
                    .filter(rgb -> (rgb & Rgb.MASK) == Theme.DARK.of(Meaning.TROUBLE))
                    .count();
        });
    }

    /** It runs flat out, as far as its client lets it. */
    private ServerInterpreter serve(HeapWalk walk) throws IOException {
        var server = new ServerInterpreter();
        server.init("Test", 0, false);
        server.addEvent(0, "Store");
        var heap = new Driver("Heap", 0x1000, 0x1100, 32, true);
        heap.newStream("Used").bytes().build();
        server.addSpace(heap);
        server.setHeapWalk(walk);
        server.startServer(false);
        Threads.start("host", () -> {
            server.awaitClient();
            for (; safepoints.get() < 100; safepoints.incrementAndGet()) {
                server.serverSafepoint(0);
            }
        });
        return server;
    }
}
