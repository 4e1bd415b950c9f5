package org.heapspy.window;

import com.formdev.flatlaf.FlatLaf;
import com.formdev.flatlaf.extras.FlatSVGUtils;
import com.formdev.flatlaf.util.UIScale;
import java.awt.AWTEvent;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.GraphicsEnvironment;
import java.awt.KeyEventDispatcher;
import java.awt.KeyboardFocusManager;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.event.AWTEventListener;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.swing.JFrame;
import javax.swing.JPanel;
import javax.swing.WindowConstants;
import org.heapspy.model.CollectorState;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.paint.Theme;
import org.heapspy.session.Session;
import org.heapspy.session.SessionGroup;
import org.heapspy.text.Printable;
import org.heapspy.window.classroom.ScenarioEditor;
import org.heapspy.window.kit.Appearance;
import org.heapspy.window.kit.MenuKeys;
import org.heapspy.window.kit.PaintedComponent;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** The one window. A timer polls the open sessions and brings the views up to date. */
final class MainWindow {

    private final WindowOptions windowOptions;
    private final Settings settings;
    private final OpenSessions sessions;
    private final JFrame frame;
    private final Ticker ticker = new Ticker(this::tick, this::isBusy);
    private final UncaughtErrors uncaughtErrors = new UncaughtErrors();
    private final Update contentUpdate = Update.onChange(this::content, content -> rebuild(content.group()));
    private final Update menuUpdate = Update.onChange(this::activeSide, side -> rebuildMenus());
    private final CompletableFuture<CompletableFuture<Void>> closed = new CompletableFuture<>();

    @NotAnInput
    private @Nullable Menus menus;
    // Keys may come faster than ticks, so refresh the actions first: one key may enable the action of the next.
    private final KeyEventDispatcher beforeEachKey = event -> {
        refreshActions();
        return MenuKeys.take(event) || leavesPresenting(event);
    };

    @NotAnInput
    private Banner banner;

    @NotAnInput
    private boolean awaitingFirstSource = true;

    @NotAnInput
    private boolean hasShownASource;

    @NotAnInput
    private @Nullable SessionGroupPanel groupPanel;

    private final Property<Boolean> presenting = new Property<>(false);
    private final ScenarioEditor editor;
    private final JPanel content;
    private final PaintThrottle throttle = new PaintThrottle();
    private final AWTEventListener inputListener = this::onInput;

    /** The state that the views are built for. They are rebuilt when it changes. */
    private record Content(
            @Nullable SessionGroup group, boolean awaitingFirstSource, Theme theme, float zoom, boolean presenting) {}

    MainWindow(WindowOptions windowOptions, Settings settings) {
        this.windowOptions = windowOptions;
        this.settings = settings;
        uncaughtErrors.install();
        Appearance.apply(settings.theme(), settings.zoom());
        sessions = new OpenSessions(windowOptions, settings);
        frame = new JFrame();
        content = new JPanel(new BorderLayout());
        banner = newBanner();
        editor = new ScenarioEditor(
                sessions::open,
                (name, text) -> activeSide()
                        .ifPresent(side -> side.exports.saveText(frame, name, (out, progress) -> {
                            out.write(text);
                            out.flush();
                        })));
        frame.add(editor, BorderLayout.WEST);
        frame.add(content);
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
        if (windowOptions.request() != null && windowOptions.openAtOnce()) {
            sessions.open(windowOptions.request(), windowOptions.options().pauseAtStart());
        }
        // The source is opened at the first tick, so that a VM does not wait while the window is being made.
        refresh();
        frame.setVisible(true);
        ticker.start();
        Toolkit.getDefaultToolkit()
                .addAWTEventListener(
                        inputListener,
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
        return closed.thenCompose(disconnects -> disconnects);
    }

    void close() {
        ticker.stop();
        Toolkit.getDefaultToolkit().removeAWTEventListener(inputListener);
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
        closed.complete(sessions.disconnects());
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

    private boolean isBusy() {
        return Stream.ofNullable(sessions.current())
                .flatMap(group -> group.sides().stream())
                .anyMatch(side -> side.source().isLive()
                        || side.cursor().isPlaying()
                        || side.tasks().isBusy());
    }

    private void tick() {
        throttle.runUnlessWaiting(sessions.current(), () -> {
            // Show the error first, since the work below may be what throws it.
            if (uncaughtErrors.hasUnseen()) {
                banner.refresh();
            }
            sessions.tick();
            refresh();
        });
    }

    private void refresh() {
        awaitingFirstSource &= sessions.opening().isPresent();
        contentUpdate.refresh();
        menuUpdate.refresh();
        banner.refresh();
        refreshActions();
        Optional.ofNullable(groupPanel).ifPresent(SessionGroupPanel::refresh);
        Optional<Session> side = Optional.ofNullable(sessions.current()).map(SessionGroup::active);
        editor.showLine(
                side.flatMap(shown -> shown.objects().snapshot())
                        .flatMap(HeapSnapshot::collector)
                        .map(CollectorState::scriptLine)
                        .orElse(0),
                side.filter(shown -> shown.cursor().isAtEndOfRun()
                                && shown.sourceReader().failure() != null)
                        .isPresent());
        // Swing leaves nobody with the focus if its owner goes while a dialog has it, and then no key works.
        if (frame.isFocused()
                && Optional.ofNullable(frame.getFocusOwner())
                        .filter(Component::isShowing)
                        .isEmpty()) {
            activeSide().ifPresent(SessionPanel::focusPicture);
        }
        PaintedComponent.repaintChanged(frame.getContentPane());
    }

    private void onInput(AWTEvent event) {
        throttle.wake();
        ticker.wake();
        if (groupPanel != null && event instanceof MouseEvent mouse && mouse.getID() == MouseEvent.MOUSE_PRESSED) {
            groupPanel.activateSideUnder(mouse);
        }
    }

    private void refreshActions() {
        Optional.ofNullable(menus).ifPresent(Menus::refresh);
    }

    private Banner newBanner() {
        var content = new BannerContent(sessions, uncaughtErrors, new OpenActions(frame, sessions, settings));
        return new Banner(content::message, content::actions, settings.theme());
    }

    /** The views hold nothing that the session and the settings do not, so a new theme or scale just makes them anew. */
    private void rebuild(@Nullable SessionGroup group) {
        frame.setTitle(group == null ? "heapspy" : Printable.line(group.title()) + " - heapspy");
        banner = newBanner();
        content.removeAll();

        showEditorFor(group);
        content.add(banner, BorderLayout.NORTH);
        if (group == null) {
            groupPanel = null;
            if (!awaitingFirstSource) {
                content.add(Widgets.scrolling(new StartScreen(
                        windowOptions, settings, sessions, new OpenActions(frame, sessions, settings))));
            }
        } else {
            group.sides().forEach(side -> side.viewState().change(options -> options.withTheme(settings.theme())));
            groupPanel = new SessionGroupPanel(
                    group, sessions::layoutOf, settings, presenting.get(), request -> sessions.open(request, false));
            content.add(groupPanel);
        }
        content.revalidate();
        content.repaint();
        menuUpdate.invalidate();
    }

    /** A scenario that has just been typed is shown at its last step. */
    private void showEditorFor(@Nullable SessionGroup group) {
        Optional<OpenRequest> asked = Optional.ofNullable(windowOptions.request());
        SourceSpec spec = group == null
                ? asked.filter(request -> !hasShownASource)
                        .map(request -> request.sources().get(0))
                        .orElse(null)
                : group.active().spec();
        hasShownASource |= group != null;
        editor.follow(spec);
        if (group != null && spec != null && editor.hasTyped(spec)) {
            editor.setVisible(!presenting.get());
            group.playback().toEnd();
        } else if (presenting.get()) {
            editor.setVisible(false);
        }
    }

    private boolean leavesPresenting(KeyEvent event) {
        boolean leaves = presenting.get()
                && frame.isFocused()
                && event.getID() == KeyEvent.KEY_PRESSED
                && event.getKeyCode() == KeyEvent.VK_ESCAPE;
        if (leaves) {
            togglePresenting();
        }
        return leaves;
    }

    private void togglePresenting() {
        presenting.set(!presenting.get());
        frame.getGraphicsConfiguration().getDevice().setFullScreenWindow(presenting.get() ? frame : null);
    }

    private void rebuildMenus() {
        menus = new Menus(
                frame,
                new OpenActions(frame, sessions, settings),
                groupPanel,
                settings,
                this::setStyle,
                new Menus.WindowActions(editor::open, this::togglePresenting, this::close));
        frame.setJMenuBar(menus.bar());
        // A menu bar's keys work only while it is visible, so shrink it instead of hiding it.
        frame.getJMenuBar().setPreferredSize(presenting.get() ? new Dimension() : null);
        frame.validate();
        if (editor.isShowing()
                && activeSide()
                        .filter(side -> editor.hasTyped(side.session.spec()))
                        .isPresent()) {
            return;
        }
        if (groupPanel != null && frame.isAncestorOf(groupPanel.activeSide())) {
            groupPanel.activeSide().focusPicture();
        } else {
            frame.getContentPane().requestFocusInWindow();
        }
    }

    private void setStyle(Theme theme, float zoom) {
        settings.setTheme(theme);
        // Past this, the controls would leave the heap no room.
        float most = Math.max(1, Math.min(frame.getWidth() / 720f, frame.getHeight() / 440f));
        if (zoom <= most || zoom <= settings.zoom()) {
            settings.setZoom(zoom);
        } else if (sessions.current() != null) {
            sessions.current().active().notices().show("Larger text needs a larger window.");
        }
        Appearance.apply(settings.theme(), settings.zoom());
        FlatLaf.updateUI();
        contentUpdate.invalidate();
        contentUpdate.refresh();
        menuUpdate.refresh();
    }

    private Content content() {
        return new Content(
                sessions.current(), awaitingFirstSource, settings.theme(), settings.zoom(), presenting.get());
    }

    private Optional<SessionPanel> activeSide() {
        return Optional.ofNullable(groupPanel).map(SessionGroupPanel::activeSide);
    }
}
