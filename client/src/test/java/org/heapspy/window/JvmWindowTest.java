package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import javax.swing.AbstractButton;
import org.heapspy.hotspot.live.JavaCommand;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.testing.Guest;
import org.heapspy.testing.GuestJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class JvmWindowTest extends WindowTestBase {
    @Test
    void aJvmIsPickedFromTheListCountedFrozenSteppedAndLeftRunning() throws Exception {
        try (var guest = new GuestJvm(GuestJvm.OUR_JDK, folder, "-XX:+UseG1GC")) {
            open(null, false);
            click("pid:" + guest.process.pid());
            expect("Application", "The application is running");
            expectLegend("Heap", "Eden");
            expect("Run: Connection", "attached");

            tab("Classes");
            click("Count all");
            expectRow("Table of classes", Guest.class.getName() + "$Marker", "12,345");

            click("Pause or play");
            expect("Application", "frozen");
            guest.assertFrozen();
            int pauses = guest.pauses().size();
            String status = text("Status");
            click("Step");
            eventually(
                    () -> assertThat(text("Status")).contains("Paused after GC").isNotEqualTo(status));
            guest.assertFrozen();
            assertThat(guest.pauses()).hasSize(pauses + 1);

            closeWindow();
            guest.assertRunning();
        }
    }

    @Test
    void aLaunchedProgramIsHeldAtItsFirstCollection() {
        var command = new JavaCommand(GuestJvm.command(GuestJvm.OUR_JDK, folder, "-XX:+UseSerialGC"));
        try {
            show(OpenRequest.of(new SourceSpec.Launched(command, null)), true);
            expect("Application", "frozen");
            expectStatus("GC 0");
            expect("Run: Connection", "launched");
        } finally {
            command.process().ifPresent(Process::destroyForcibly);
        }
        expect("Application", "has ended");
    }

    @Test
    void withAsynchronousLoggingTheControlsAreOffAndSayWhy() throws Exception {
        try (var guest = new GuestJvm(GuestJvm.OUR_JDK, folder, "-Xlog:async")) {
            open("pid:" + guest.process.pid(), false);
            expect("Application", "-Xlog:async");
            eventually(() -> assertThat(onSwing(find("Pause or play", AbstractButton.class)::isEnabled))
                    .isFalse());
            closeWindow();
        }
    }
}
