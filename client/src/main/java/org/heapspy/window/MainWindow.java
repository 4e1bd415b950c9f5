package org.heapspy.window;

import com.formdev.flatlaf.FlatLaf;
import com.formdev.flatlaf.extras.FlatSVGUtils;
import com.formdev.flatlaf.util.UIScale;
import java.awt.AWTEvent;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.GraphicsEnvironment;
import java.awt.KeyEventDispatcher;
import java.awt.KeyboardFocusManager;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.event.AWTEventListener;
import java.awt.event.MouseEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import javax.swing.JFrame;
import javax.swing.JPanel;
import javax.swing.Timer;
import javax.swing.WindowConstants;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.paint.Theme;
import org.heapspy.session.Session;
import org.heapspy.session.SessionGroup;
import org.heapspy.text.Printable;
import org.heapspy.window.heap.HeapLayout;
import org.heapspy.window.kit.Appearance;
import org.heapspy.window.kit.MenuKeys;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** The one window. A timer polls the desk and brings the views up to date. */
final class MainWindow {
    private static final int TICK_MS = 16;

    private final WindowOptions launch;
    private final Settings settings;
    private final OpenSessions sessions;
    private final JFrame frame;
    private final Timer timer = new Timer(TICK_MS, event -> tick());
    private final UncaughtErrors uncaughtErrors = new UncaughtErrors();
    private final Watch content = new Watch();
    private final Watch activeSide = new Watch();
    private final CompletableFuture<CompletableFuture<Void>> closed = new CompletableFuture<>();
    private final Map<Session, HeapLayout> arrangements = new WeakHashMap<>();
    private @Nullable Menus menus;
    // Quick keys come between ticks, and each must find enabled what the one before has made possible.
    private final KeyEventDispatcher beforeEachKey = event -> {
        refreshActs();
        return MenuKeys.take(event);
    };
    private Banner banner;
    private boolean awaitingFirstSource = true;
    private @Nullable SessionGroupPanel groupPanel;
    private final PaintThrottle pacing = new PaintThrottle();
    private final AWTEventListener wakeOnInput = this::noticeInput;

    MainWindow(WindowOptions launch, Settings settings) {
        this.launch = launch;
        this.settings = settings;
        uncaughtErrors.install();
        Appearance.apply(settings.theme(), settings.zoom());
        sessions = new OpenSessions(launch, settings);
        banner = new Banner();
        frame = new JFrame();
        frame.setIconImages(FlatSVGUtils.createWindowIconImages("/org/heapspy/icons/heapspy.svg"));
        frame.setDefaultCloseOperation(WindowConstants.DO_NOTHING_ON_CLOSE);
        frame.addWindowListener(new WindowAdapter() {
            @Override
            public void windowClosing(WindowEvent event) {
                close();
            }
        });
        frame.getRootPane().setTransferHandler(new FileDrop(file -> sessions.open(new SourceSpec.File(file))));
        place();
        if (launch.request() != null && launch.openAtOnce()) {
            sessions.open(launch.request(), launch.options().pauseAtStart());
        }
        // The source is opened at the first tick, so that a VM does not wait while the window is being made.
        refresh();
        frame.setVisible(true);
        timer.start();
        Toolkit.getDefaultToolkit()
                .addAWTEventListener(
                        wakeOnInput,
                        AWTEvent.KEY_EVENT_MASK
                                | AWTEvent.MOUSE_EVENT_MASK
                                | AWTEvent.MOUSE_MOTION_EVENT_MASK
                                | AWTEvent.MOUSE_WHEEL_EVENT_MASK);
        KeyboardFocusManager.getCurrentKeyboardFocusManager().addKeyEventDispatcher(beforeEachKey);
    }

    JFrame frame() {
        return frame;
    }

    /** Completes when the window is gone and every VM has been left running. */
    CompletableFuture<Void> closed() {
        return closed.thenCompose(leaving -> leaving);
    }

    void close() {
        timer.stop();
        Toolkit.getDefaultToolkit().removeAWTEventListener(wakeOnInput);
        KeyboardFocusManager.getCurrentKeyboardFocusManager().removeKeyEventDispatcher(beforeEachKey);
        boolean maximised = frame.getExtendedState() == JFrame.MAXIMIZED_BOTH;
        settings.setOn("maximised", maximised);
        if (!maximised) {
            settings.setNumber("width", frame.getWidth());
            settings.setNumber("height", frame.getHeight());
        }
        frame.dispose();
        uncaughtErrors.uninstall();
        sessions.close();
        closed.complete(sessions.leaving());
    }

    private void place() {
        Rectangle screen = GraphicsEnvironment.getLocalGraphicsEnvironment().getMaximumWindowBounds();
        frame.setMinimumSize(new Dimension(Math.min(screen.width, 900), Math.min(screen.height, 560)));
        frame.setSize(
                Math.min(screen.width, settings.number("width", UIScale.scale(1440))),
                Math.min(screen.height, settings.number("height", UIScale.scale(900))));
        frame.setLocationRelativeTo(null);
        frame.setExtendedState(settings.isOn("maximised", false) ? JFrame.MAXIMIZED_BOTH : JFrame.NORMAL);
    }

    private void tick() {
        pacing.unlessResting(sessions.current(), () -> {
            // Before the work, which may be what fails.
            if (uncaughtErrors.hasNews()) {
                showBanner();
            }
            sessions.tick();
            refresh();
        });
    }

    private void refresh() {
        SessionGroup stage = sessions.current();
        awaitingFirstSource &= sessions.opening().isPresent();
        if (contentChanged()) {
            rebuild(stage);
        } else if (activeSide.changed(stage == null ? null : stage.active())) {
            rebuildMenus();
        }
        showBanner();
        refreshActs();
        Optional.ofNullable(groupPanel).ifPresent(SessionGroupPanel::refresh);
    }

    private void noticeInput(AWTEvent event) {
        pacing.wake();
        if (groupPanel != null && event instanceof MouseEvent mouse && mouse.getID() == MouseEvent.MOUSE_PRESSED) {
            groupPanel.activateSideUnder(mouse);
        }
    }

    private void refreshActs() {
        Optional.ofNullable(menus).ifPresent(Menus::refresh);
    }

    private void showBanner() {
        OpenRequest opening = sessions.opening().orElse(null);
        if (uncaughtErrors.hasNews()) {
            banner.show(UncaughtErrors.MESSAGE, true, settings.theme(), uncaughtErrors::acts);
        } else if (opening != null) {
            banner.show(
                    (opening.sources().get(0).isVm() ? "Connecting to " : "Opening ") + opening.title() + "…",
                    false,
                    settings.theme(),
                    () -> List.of(new UiAction("Cancel", sessions::cancel)));
        } else {
            banner.show(
                    sessions.problem().text(),
                    true,
                    settings.theme(),
                    () -> List.of(cure(), new UiAction("Dismiss", sessions::dismissProblem)));
        }
    }

    private UiAction cure() {
        return switch (sessions.problem().cure()) {
            case TRY_AGAIN -> new UiAction("Try again", sessions::reopen);
            case CHOOSE_TEMPLATES ->
                new UiAction("Choose the folder…", new OpenActions(frame, sessions, settings)::askForTemplates);
        };
    }

    /** The views hold nothing that the session and the settings do not, so a new theme or scale just makes them anew. */
    private void rebuild(@Nullable SessionGroup stage) {
        frame.setTitle(stage == null ? "heapspy" : Printable.line(stage.title()) + " - heapspy");
        banner = new Banner();
        var pane = new JPanel(new BorderLayout());
        pane.add(banner, BorderLayout.NORTH);
        if (stage == null) {
            groupPanel = null;
            if (!awaitingFirstSource) {
                pane.add(Widgets.scrolling(
                        new StartScreen(launch, settings, sessions, new OpenActions(frame, sessions, settings))));
            }
        } else {
            stage.sides().forEach(side -> side.choose(choices -> choices.withTheme(settings.theme())));
            groupPanel = new SessionGroupPanel(
                    stage,
                    side -> arrangements.computeIfAbsent(side, key -> new HeapLayout(launch.largestTile())),
                    settings);
            pane.add(groupPanel);
        }
        frame.setContentPane(pane);
        activeSide.changed(stage == null ? null : stage.active());
        rebuildMenus();
    }

    private void rebuildMenus() {
        menus = new Menus(
                frame, new OpenActions(frame, sessions, settings), groupPanel, settings, this::restyle, this::close);
        frame.setJMenuBar(menus.bar());
        frame.validate();
        (groupPanel == null || !frame.isAncestorOf(groupPanel.activeSide().heap)
                        ? frame.getContentPane()
                        : groupPanel.activeSide().heap)
                .requestFocusInWindow();
    }

    private void restyle(Theme theme, float zoom) {
        settings.setTheme(theme);
        // Past this, the controls would leave the heap no room.
        float most = Math.max(1, Math.min(frame.getWidth() / 720f, frame.getHeight() / 440f));
        if (zoom <= most || zoom <= settings.zoom()) {
            settings.setZoom(zoom);
        } else if (sessions.current() != null) {
            sessions.current().active().tell("Larger text needs a larger window.");
        }
        Appearance.apply(settings.theme(), settings.zoom());
        FlatLaf.updateUI();
        rebuild(sessions.current());
        contentChanged();
    }

    private boolean contentChanged() {
        return content.changed(sessions.current(), awaitingFirstSource, settings.theme(), settings.zoom());
    }
}
