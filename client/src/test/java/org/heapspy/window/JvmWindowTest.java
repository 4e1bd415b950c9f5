package org.heapspy.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.Point;
import java.awt.event.KeyEvent;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import javax.swing.AbstractButton;
import javax.swing.JLabel;
import org.assertj.swing.edt.GuiActionRunner;
import org.heapspy.hotspot.live.JavaCommand;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.testing.Guest;
import org.heapspy.testing.GuestJvm;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.Planted;
import org.heapspy.testing.PlantedJvm;
import org.heapspy.text.ObjectText;
import org.heapspy.window.objects.ObjectsCanvas;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class JvmWindowTest extends WindowTestBase {
    @Test
    void aJvmIsPickedFromTheListCountedFrozenSteppedAndLeftRunning() throws Exception {
        try (var guest = new GuestJvm(GuestJvm.OUR_JDK, folder, "-XX:+UseG1GC")) {
            open(null, false);
            // The rows move as other JVMs come and go, so the mouse could hit another one.
            AbstractButton link = find("pid:" + guest.process.pid(), AbstractButton.class);
            GuiActionRunner.execute(() -> link.doClick(0));
            expect("Application", "The application is running");
            expectLegend("Heap", "Eden");
            expect("Run: Connection", "attached");

            tab("Classes");
            click("Count all");
            expectRow("Table of classes", Guest.class.getName() + "$Marker", "12,345");

            click("Pause or play");
            expect("Application", "frozen");
            guest.assertFrozen();
            stepUntil("Paused before a GC");
            int pauses = guest.pauses().size();
            click("Step");
            expectStatus("Paused after GC");
            guest.assertFrozen();
            assertThat(guest.pauses()).hasSize(pauses + 1);
            eventually(() -> assertThat(text("Application")).containsPattern("frozen for [1-9]\\d* s"));

            closeWindow();
            guest.assertRunning();
        }
    }

    @Test
    void aLaunchedProgramIsFrozenAtItsFirstCollection() {
        var command = new JavaCommand(GuestJvm.command(GuestJvm.OUR_JDK, folder, "-XX:+UseSerialGC"));
        try {
            show(OpenRequest.of(new SourceSpec.Launched(command, null)), true);
            expect("Application", "frozen");
            expectStatus("before a GC");
            click("Step");
            expectStatus("after GC 0");
            expect("Run: Connection", "launched");
        } finally {
            command.process().ifPresent(Process::destroyForcibly);
        }
        expect("Application", "has ended");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Xlog:async", "-XX:+AbortVMOnVMOperationTimeout"})
    void forAJvmThatCannotBeFrozenTheControlsAreOffAndSayWhy(String option) throws Exception {
        try (var guest = new GuestJvm(GuestJvm.OUR_JDK, folder, "-XX:+UnlockDiagnosticVMOptions", option)) {
            open("pid:" + guest.process.pid(), false);
            expect("Application", option);
            eventually(() -> assertThat(onSwing(find("Pause or play", AbstractButton.class)::isEnabled))
                    .isFalse());
            closeWindow();
        }
    }

    @Test
    void anIdleJvmIsFrozenAtOnceAndItsObjectsAreCountedAndExplained() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseG1GC -Xmn32m")) {
            open("pid:" + jvm.process.pid(), false);
            expectStatus("Sample");
            click("Pause or play");
            expect("Application", "frozen");
            tab("Classes");
            filter("classes", "Marker");
            expectRow("Table of classes", Planted.class.getName() + "$Marker", "12,345");
            pick("Stream of Heap", "Class");
            expectLegend("Heap", "byte[]");
            pick("Stream of Heap", "Age");
            expectLegend("Heap", "Eden", "Humongous");

            tab("Objects");
            eventually(() -> assertThat(table("objects").rowCount()).isPositive());
            clickTile("Heap", 0);
            press(KeyEvent.VK_O);
            select("byte[]");
            expect("Object: Size", "3 MB");
            find("› Planted.LARGE", AbstractButton.class);
            assertThat(jvm.log).content().doesNotContain("Pause");
            closeWindow();
        }
    }

    @Test
    void theSelectionFollowsAnObjectThroughAYoungCollectionAndIsLostInAFullOne() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseSerialGC -Xmx200m -Xmn100m -XX:SurvivorRatio=2")) {
            open("pid:" + jvm.process.pid(), true);
            expect("Application", "frozen");
            tab("Objects");
            eventually(() -> assertThat(table("objects").rowCount()).isPositive());
            clickRow("objects", 0);
            String address = text("Object: Address");
            jvm.process.outputWriter(UTF_8).append("churn\n").flush();

            stepUntil("Paused after GC");

            expectText("Object: Trail", "moved it here from " + address);
            expect("Object: Age", "1 collection");
            assertThat(text("Object: Address")).isNotEqualTo(address);
            click("Show Objects");
            ObjectsCanvas canvas = find("Objects", ObjectsCanvas.class);
            eventually(() -> assertThat(onSwing(canvas::picture).stream()
                            .flatMap(picture -> picture.objects().stream()
                                    .map(object -> ObjectText.address(
                                            picture.snapshot().graph().address(object)))))
                    .contains(text("Object: Address")));
            tab("Survival");
            filter("survival", "Marker");
            expectRow("Table of survival", Planted.class.getName() + "$Marker", "0", "12,345");
            click("Show Tiles");
            clickTile("Eden", 0);
            expect("Survivors heading", "Its survivors went to");

            jvm.process.outputWriter(UTF_8).append("collect\n").flush();
            stepUntil("· full");
            expectText("Object: Trail", "a full collection does not record where objects came from");
            closeWindow();
        }
    }

    @Test
    void aLargeHeapIsReadByTheTileUntilAllIsAskedFor() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseG1GC -Xmx2g -XX:G1HeapRegionSize=4m")) {
            jvm.tell("grow");
            open("pid:" + jvm.process.pid(), true);
            find("Read all objects", AbstractButton.class);
            clickTile("Heap", 0);
            press(KeyEvent.VK_O);
            select("byte[]");
            expectText("Object: Is it alive?", "Only this tile has been read");

            click("Read all objects");

            find("› Planted.LARGE", AbstractButton.class);
            closeWindow();
        }
    }

    @Test
    void zgcHasAMapAndOffersADumpForItsObjects() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseZGC")) {
            open("pid:" + jvm.process.pid(), true);
            expectLegend("Heap", "free");
            expect("Application", "Dump now");
            closeWindow();
        }
    }

    private void stepUntil(String wanted) {
        for (String status = pausedAfter(""); !status.contains(wanted); status = pausedAfter(status)) {
            click("Step");
        }
    }

    private String pausedAfter(String earlier) {
        var status = new AtomicReference<String>();
        eventually(() -> {
            status.set(text("Status"));
            assertThat(status.get()).isNotEqualTo(earlier).startsWith("Paused ");
        });
        return status.get();
    }

    /** The first object of a class that is in view. */
    private void select(String className) {
        ObjectsCanvas canvas = find("Objects", ObjectsCanvas.class);
        eventually(() -> {
            Optional<Point> place = onSwing(() -> canvas.picture()
                    .flatMap(picture -> picture.objects().stream()
                            .filter(object -> picture.snapshot()
                                    .graph()
                                    .className(picture.snapshot().graph().classOf(object))
                                    .equals(className))
                            .findFirst()
                            .map(object -> ObjectsWindowTest.centreOf(picture, object))));
            assertThat(place).isPresent();
            robot.click(canvas, place.get());
        });
        find("Object: Address", JLabel.class);
    }
}
