package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.Component;
import java.awt.EventQueue;
import java.awt.GraphicsEnvironment;
import java.awt.KeyboardFocusManager;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.datatransfer.Clipboard;
import java.awt.datatransfer.DataFlavor;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JMenuItem;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.assertj.swing.core.BasicRobot;
import org.assertj.swing.core.NameMatcher;
import org.assertj.swing.core.Robot;
import org.assertj.swing.edt.GuiActionRunner;
import org.assertj.swing.finder.JFileChooserFinder;
import org.assertj.swing.finder.JOptionPaneFinder;
import org.assertj.swing.fixture.FrameFixture;
import org.assertj.swing.fixture.JComboBoxFixture;
import org.assertj.swing.fixture.JFileChooserFixture;
import org.assertj.swing.fixture.JOptionPaneFixture;
import org.assertj.swing.fixture.JTableFixture;
import org.heapspy.derive.DerivingSink;
import org.heapspy.icicle.Icicle;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.session.Session;
import org.heapspy.source.Sink;
import org.heapspy.source.Threads;
import org.heapspy.testing.Heaps;
import org.heapspy.testing.Samples;
import org.heapspy.testing.Waiting;
import org.heapspy.window.heap.TileCanvas;
import org.heapspy.window.icicle.IcicleCanvas;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.LegendView;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Opens the real window, and lets a test use it as a user would. */
@Tag("slow")
@Tag("window")
abstract class WindowTestBase {
    static final Path SAMPLES = Path.of("../sources/src/test/resources").toAbsolutePath();
    static final int TILES = 200;
    static final int FRAMES = 40;
    private static final ScheduledExecutorService WATCHDOG =
            Executors.newSingleThreadScheduledExecutor(Threads.named("watchdog"));

    @TempDir
    Path folder;

    Robot robot;
    FrameFixture window;
    MainWindow main;
    Settings settings;
    long diskBudget = Long.MAX_VALUE;
    final List<Throwable> uncaught = new CopyOnWriteArrayList<>();
    private Future<?> watching;

    @BeforeAll
    static void findAScreen() throws ClassNotFoundException {
        Path libraries = Path.of(System.getProperty("java.home"), "lib");
        assumeTrue(
                Files.exists(libraries.resolve("libawt_xawt.so"))
                        || !Files.exists(libraries.resolve("libawt_headless.so")),
                "A headless JDK cannot make windows, even on a virtual screen.");
        if (Runtime.version().feature() == 17) {
            System.setProperty("java.awt.headless", "false");
            System.setProperty("cacio.managed.screensize", "1600x1000");
            Class.forName("com.github.caciocavallosilano.cacio.ctc.junit.CacioExtension");
        } else {
            assumeTrue(!GraphicsEnvironment.isHeadless(), "After JDK 17, window tests need a display or xvfb-run.");
        }
    }

    @BeforeEach
    final void prepare() {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> uncaught.add(failure));
        settings = new Settings(new MemoryPreferences());
        robot = BasicRobot.robotWithNewAwtHierarchy();
        robot.settings().delayBetweenEvents(10);
        robot.settings().eventPostingDelay(10);
        robot.settings().simpleWaitForIdle(true);
        robot.settings().timeoutToBeVisible((int) Waiting.patience().toMillis());
        Thread test = Thread.currentThread();
        watching = WATCHDOG.scheduleWithFixedDelay(() -> interruptIfSwingIsStuck(test), 1, 1, TimeUnit.SECONDS);
    }

    /** AssertJ-Swing would wait for ever. */
    private void interruptIfSwingIsStuck(Thread test) {
        try {
            onSwing(() -> true);
        } catch (AssertionError stuck) {
            if (!Thread.currentThread().isInterrupted()) {
                uncaught.add(stuck);
                test.interrupt();
            }
            throw stuck;
        }
    }

    @AfterEach
    final void finish() {
        watching.cancel(true);
        if (main != null) {
            closeWindow();
        }
        robot.cleanUp();
        uncaught.forEach(Assertions::fail);
    }

    final void open(Object source, boolean pause) {
        show(source == null ? null : OpenRequest.of(SourceSpec.parse(source.toString())), pause);
    }

    final void show(OpenRequest request, boolean pause) {
        show(new WindowOptions(request, true, new Session.Options(pause, Long.MAX_VALUE, diskBudget), 0));
    }

    final void show(WindowOptions launch) {
        main = onSwing(() -> new MainWindow(launch, settings));
        window = new FrameFixture(robot, main.frame());
        eventually(() -> assertThat(
                        onSwing(() -> main.frame().isShowing() && main.frame().getFocusOwner() != null))
                .as("the window shows and has the focus")
                .isTrue());
    }

    final void closeWindow() {
        onSwing(Executors.callable(main::close));
        Waiting.resultOf("the window to close and leave its sources", main.closed());
    }

    /** At safepoint n, the tiles before 5n are full and tile 5n is half full, so that each step changes six. */
    final void openRecording() throws IOException {
        Run run = Heaps.run(TILES);
        Deque<Report> collections = new ArrayDeque<>();
        try (var writer = RecordingWriter.create(folder.resolve("steps.heapspy"), false, run)) {
            var sink = new DerivingSink(new Sink() {
                @Override
                public void frame(Frame frame) {}

                @Override
                public void report(Report report) {
                    collections.add(report);
                }
            });
            sink.begin(run);
            for (int index = 0; index < FRAMES; index++) {
                int[] values = new int[TILES];
                Arrays.fill(values, 0, 5 * index, 1000);
                values[5 * index] = 500;
                sink.frame(Heaps.frame(run, index, values));
                while (!collections.isEmpty()) {
                    writer.report(collections.remove());
                }
                writer.frame(Heaps.frame(run, index, values));
            }
        }
        open(folder.resolve("steps.heapspy"), false);
        expectStatus("Paused at #0 ");
    }

    final void openSample(String name) {
        open(Samples.copy(name, folder), false);
        expectStatus("Paused at #0 ");
        awaitWork();
    }

    /** Waits until the window has read its file and has no task running. */
    final void awaitWork() {
        find("Source", JLabel.class);
        eventually(() -> assertThat(
                        onSwing(() -> find("Work", JLabel.class, false).isVisible()))
                .as("work is under way")
                .isFalse());
    }

    final <C extends Component> C find(String name, Class<C> type) {
        // One look, in one turn: the views may be made anew between two.
        List<C> found = new ArrayList<>();
        eventually(() -> {
            Collection<Component> showing = onSwing(() -> robot.finder().findAll(new NameMatcher(name, type, true)));
            assertThat(showing).as(name).hasSize(1);
            showing.stream().map(type::cast).forEach(found::add);
        });
        return found.get(0);
    }

    final <C extends Component> C find(String name, Class<C> type, boolean showing) {
        return robot.finder().findByName(name, type, showing);
    }

    final boolean isShowing(String name, Class<? extends Component> type) {
        return !robot.finder().findAll(new NameMatcher(name, type, true)).isEmpty();
    }

    final String text(String label) {
        JLabel found = find(label, JLabel.class);
        return onSwing(found::getText);
    }

    final void expect(String label, String part) {
        eventually(() -> assertThat(text(label)).as(label).contains(part));
    }

    final void expectStatus(String part) {
        expect("Status", part);
    }

    final void expectText(String area, String part) {
        eventually(() -> assertThat(WindowTestBase.<String>onSwing(find(area, JTextArea.class)::getText))
                .contains(part));
    }

    final void expectLegend(String space, String... parts) {
        eventually(() -> assertThat(onSwing(
                        find("Legend of " + space, LegendView.class).getAccessibleContext()::getAccessibleDescription))
                .contains(parts));
    }

    /** Some row of the table has these cells, in this order. */
    final void expectRow(String table, String... cells) {
        eventually(() -> {
            JTable found = find(table, JTable.class);
            assertThat(onSwing(() -> IntStream.range(0, found.getRowCount())
                            .mapToObj(row -> IntStream.range(0, found.getColumnCount())
                                    .mapToObj(column -> String.valueOf(found.getValueAt(row, column))
                                            .strip())
                                    .toList())
                            .toList()))
                    .anySatisfy(row -> assertThat(row).containsSubsequence(cells));
        });
    }

    /** The first row that has a cell which starts with some text. */
    final int rowWith(String table, String start) {
        var found = new AtomicInteger();
        eventually(() -> {
            JTable grid = find("Table of " + table, JTable.class);
            found.set(onSwing(() -> IntStream.range(0, grid.getRowCount())
                    .filter(row -> IntStream.range(0, grid.getColumnCount())
                            .anyMatch(column ->
                                    String.valueOf(grid.getValueAt(row, column)).startsWith(start)))
                    .findFirst()
                    .orElse(-1)));
            assertThat(found.get()).as("a row with %s", start).isNotNegative();
        });
        return found.get();
    }

    final void selectRow(String table, String start) {
        int row = rowWith(table, start);
        JTable grid = find("Table of " + table, JTable.class);
        GuiActionRunner.execute(() -> {
            grid.changeSelection(row, 0, false, false);
            grid.requestFocusInWindow();
        });
        eventually(() -> assertThat(onSwing(grid::hasFocus)).isTrue());
    }

    final void openRow(String table, String start) {
        selectRow(table, start);
        press(KeyEvent.VK_ENTER);
    }

    final Point centreOfBlock(String label) {
        IcicleCanvas canvas = find("Icicle", IcicleCanvas.class);
        eventually(() -> assertThat(blocks()).contains(label));
        return onSwing(() -> {
            Icicle chart = canvas.icicle().orElseThrow();
            Rectangle2D bounds = chart.boundsOf(chart.boxes().stream()
                    .filter(box -> box.block().label().equals(label))
                    .findFirst()
                    .orElseThrow());
            return new Point((int) bounds.getCenterX(), (int) bounds.getCenterY());
        });
    }

    /** The labels of the icicle chart. */
    final List<String> blocks() {
        IcicleCanvas canvas = find("Icicle", IcicleCanvas.class);
        return onSwing(() -> canvas.icicle().stream()
                .flatMap(chart -> chart.boxes().stream())
                .map(box -> box.block().label())
                .toList());
    }

    final void press(int key, int... modifiers) {
        // On a real display the focus arrives a moment after the picture.
        eventually(() ->
                assertThat(onSwing(this::hasFocusOwner)).as("a focus owner").isTrue());
        if (modifiers.length == 0) {
            robot.pressAndReleaseKey(key);
        } else {
            // The virtual screen's robot loses modifiers.
            Component focus = onSwing(main.frame()::getFocusOwner);
            GuiActionRunner.execute(() -> focus.dispatchEvent(
                    new KeyEvent(focus, KeyEvent.KEY_PRESSED, 0, modifiers[0], key, KeyEvent.CHAR_UNDEFINED)));
        }
    }

    /** With no window manager, nobody gives the focus back to the window when a dialog closes. */
    private boolean hasFocusOwner() {
        KeyboardFocusManager focus = KeyboardFocusManager.getCurrentKeyboardFocusManager();
        if (Stream.of(main.frame().getOwnedWindows()).noneMatch(Window::isShowing)
                && focus.getFocusedWindow() != main.frame()) {
            Optional.ofNullable(main.frame().getMostRecentFocusOwner())
                    .filter(Component::isShowing)
                    .orElse(main.frame())
                    .requestFocus();
        }
        return focus.getFocusOwner() != null && focus.getFocusOwner().isShowing();
    }

    final void click(String button) {
        robot.click(enabled(() -> find(button, AbstractButton.class)));
    }

    /** It is looked up at each try: menus and toolbars are made anew for each source, and the old ones stay disabled. */
    private static AbstractButton enabled(Supplier<AbstractButton> lookup) {
        var found = new AtomicReference<AbstractButton>();
        eventually(() -> {
            AbstractButton button = lookup.get();
            assertThat(onSwing(button::isEnabled))
                    .as("%s is enabled", button.getName())
                    .isTrue();
            found.set(button);
        });
        return found.get();
    }

    /** An item of the menu bar. */
    final void choose(String item) {
        AbstractButton found =
                enabled(() -> robot.finder().findByName(main.frame().getJMenuBar(), item, JMenuItem.class, false));
        EventQueue.invokeLater(() -> found.doClick(0));
        robot.waitForIdle();
    }

    final void chooseIn(String menuButton, String item) {
        click(menuButton);
        click(item);
    }

    /** An item of the chosen tab's menu, by the names that lead to it. */
    final void chooseInTab(String... path) {
        click("More for this tab");
        for (String name : path) {
            click(name);
        }
    }

    /** It clicks again if the click has missed, as it does when a bar appears above the table just then. */
    final void clickRow(String of, int row) {
        eventually(() -> {
            JTableFixture table = table(of);
            assertThat(table.rowCount()).isGreaterThan(row);
            table.selectRows(row);
            assertThat(onSwing(table.target()::getSelectedRow)).isEqualTo(row);
        });
    }

    final JTableFixture table(String of) {
        return new JTableFixture(robot, find("Table of " + of, JTable.class));
    }

    final void filter(String of, String text) {
        JTextField field = find("Filter the " + of, JTextField.class);
        GuiActionRunner.execute(() -> field.setText(text));
    }

    static String clipboard() {
        return onSwing(() -> {
            Clipboard clipboard = Toolkit.getDefaultToolkit().getSystemClipboard();
            return clipboard.isDataFlavorAvailable(DataFlavor.stringFlavor)
                    ? (String) clipboard.getData(DataFlavor.stringFlavor)
                    : "";
        });
    }

    final void pick(String chooser, String item) {
        // On a busy display, the click that opens the list can arrive after the choice and undo it.
        Chooser found = find(chooser, Chooser.class);
        var fixture = new JComboBoxFixture(robot, found);
        eventually(() -> assertThat(fixture.requireEnabled().contents()).contains(item));
        int position = List.of(fixture.contents()).indexOf(item);
        GuiActionRunner.execute(() -> found.setSelectedIndex(position));
    }

    final void tab(String title) {
        find("Tabs", JTabbedPane.class);
        choose(title + " tab");
    }

    final void answer(String text) {
        JOptionPaneFixture question = JOptionPaneFinder.findOptionPane().using(robot);
        question.textBox().setText(text);
        question.okButton().click();
    }

    final Path saveAs(String name) {
        JFileChooserFixture chooser = JFileChooserFinder.findFileChooser()
                .withTimeout(Waiting.patience().toMillis())
                .using(robot);
        GuiActionRunner.execute(
                () -> chooser.target().setSelectedFile(folder.resolve(name).toFile()));
        chooser.approve();
        return folder.resolve(name);
    }

    final TileCanvas tiles(String space) {
        return find("Tiles of " + space, TileCanvas.class);
    }

    final Point centreOf(String space, int tile) {
        TileCanvas canvas = tiles(space);
        Rectangle cell = onSwing(() -> canvas.boundsOf(tile));
        return new Point((int) cell.getCenterX() - 1, (int) cell.getCenterY() - 1);
    }

    final void clickTile(String space, int tile) {
        robot.click(tiles(space), centreOf(space, tile));
    }

    /** Made of events, since the virtual screen's robot cannot drag. */
    final void drag(Component on, Point from, Point to, int... modifiers) {
        int held = Arrays.stream(modifiers).sum() | InputEvent.BUTTON1_DOWN_MASK;
        mouse(on, MouseEvent.MOUSE_PRESSED, from, held);
        mouse(on, MouseEvent.MOUSE_DRAGGED, to, held);
        mouse(on, MouseEvent.MOUSE_RELEASED, to, held);
    }

    final void mouse(Component on, int kind, Point at, int held) {
        GuiActionRunner.execute(
                () -> on.dispatchEvent(new MouseEvent(on, kind, 0, held, at.x, at.y, 1, false, MouseEvent.BUTTON1)));
    }

    final int pixel(JComponent of, Point at) {
        return onSwing(() -> {
            var image = new BufferedImage(of.getWidth(), of.getHeight(), BufferedImage.TYPE_INT_RGB);
            of.paint(image.createGraphics());
            return new Rectangle(of.getSize()).contains(at) ? image.getRGB(at.x, at.y) & Rgb.MASK : -1;
        });
    }

    final void expectTile(String space, int tile, int rgb) {
        eventually(() -> assertThat(Integer.toHexString(pixel(tiles(space), centreOf(space, tile))))
                .isEqualTo(Integer.toHexString(rgb)));
    }

    static int full(Theme theme) {
        return theme.legible(Heaps.usedStream(1).rgb());
    }

    static <T> T onSwing(Callable<T> question) {
        var answer = new FutureTask<>(question);
        if (EventQueue.isDispatchThread()) {
            answer.run();
        } else {
            EventQueue.invokeLater(answer);
        }
        return Waiting.resultOf("the Swing thread to answer", answer);
    }

    static Run openingWith(Run run, String stream, String fill) {
        return new Run(
                run.format(),
                run.name(),
                run.generalInfo(),
                run.events(),
                run.spaces(),
                run.facts(),
                run.traits().openingWith(new RunTraits.OpeningView(stream, fill)));
    }
}
