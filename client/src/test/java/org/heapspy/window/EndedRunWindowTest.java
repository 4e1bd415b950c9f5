package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import com.formdev.flatlaf.extras.FlatSVGIcon;
import java.io.IOException;
import javax.swing.JButton;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.testing.UnforgivingServer;
import org.junit.jupiter.api.Test;

class EndedRunWindowTest extends WindowTestBase {
    @Test
    void aServerThatDiesReadsAsEndedInThePresentAndInThePast() throws IOException {
        try (var vm = new UnforgivingServer(8)) {
            open(vm.address(), false);
            expectStatus("Running at #");
            eventually(() -> assertThat(text("Status")).doesNotContain("#0 "));
            expectPlayButton("pause");
        }
        expectStatus("Ended at #");
        expectTense("Disconnected");
        expect("Source", "disconnected");
        expectPlayButton("play");
        choose("First safepoint");
        expectTense("run ended");
        expectPlayButton("play");
    }

    @Test
    void aSimulationThatIsLeftReadsAsEnded() {
        open("sim:semispace", false);
        expectStatus("Running at #");
        choose("Disconnect");
        expectStatus("Ended at #");
        expectTense("Ended");
        expect("Source", "ended");
        expectPlayButton("play");
    }

    @Test
    void theSideOfAPairThatHasEndedSaysSoWhileTheOtherPlaysOn() {
        show(OpenRequest.of(SourceSpec.parse("sim:semispace"), SourceSpec.parse("sim:generational")), false);
        expectStatus("Playing at #");
        choose("Disconnect");
        expectStatus("Ended at #");
        expectPlayButton("play");
        click("Pause or play");
        expectPlayButton("pause");
        expectStatus("Ended at #");
        choose("Other side");
        expectStatus("Playing at #");
    }

    @Test
    void aFileThatHasRunOutBesideARunningVmReadsAsEnded() throws IOException {
        openRecording();
        try (var vm = new UnforgivingServer(8)) {
            choose("Any source…");
            answer(vm.address().toString());
            eventually(() -> assertThat(vm.paused).isTrue());
            find("Second side", SessionPanel.class);
            choose("Resume the VM");
            choose("Other side");
            expect("Source", vm.address().toString());
            choose("Latest safepoint");
            expectStatus("Running at #");
            choose("Other side");
            expect("Source", "steps.heapspy");
            expectStatus("Ended at #39 ");
            closeWindow();
        }
    }

    private void expectTense(String text) {
        eventually(() -> assertThat(text("Live state")).isEqualTo(text));
    }

    private void expectPlayButton(String icon) {
        eventually(() -> assertThat(((FlatSVGIcon) onSwing(find("Pause or play", JButton.class)::getIcon)).getName())
                .endsWith("/" + icon + ".svg"));
    }
}
