package org.heapspy.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.util.ArrayList;
import java.util.List;
import org.assertj.swing.edt.GuiActionRunner;
import org.heapspy.open.SourceSpec;
import org.heapspy.paint.Theme;
import org.heapspy.source.RunState;

/** Opens sessions, and ticks them on the event thread as the window would. */
final class Sessions implements AutoCloseable {
    private final List<Session> opened = new ArrayList<>();

    /** A live source starts paused. */
    Session open(Object source) {
        var options = new Session.Options(true, Long.MAX_VALUE, Long.MAX_VALUE);
        var session = new Session(SourceSpec.parse(source.toString()), options, Theme.DARK);
        opened.add(session);
        tickUntil(
                session::tick,
                () -> assertThat(session.hasStarted()
                                && session.sourceReader().state()
                                        == (session.sourceReader().isLive() ? RunState.PAUSED : RunState.ENDED))
                        .isTrue());
        return session;
    }

    static void tickUntil(Runnable tick, Runnable assertion) {
        eventually(() -> onEventThread(() -> {
            tick.run();
            assertion.run();
        }));
    }

    static void onEventThread(Runnable work) {
        GuiActionRunner.execute(work::run);
    }

    @Override
    public void close() {
        opened.forEach(session -> session.close().join());
    }
}
