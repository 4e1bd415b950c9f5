package org.heapspy.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import java.awt.AWTException;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dimension;
import java.awt.EventQueue;
import java.awt.Frame;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.datatransfer.StringSelection;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.Session;
import org.heapspy.source.Threads;
import org.heapspy.window.WindowOptions;

/**
 * Uses the window at random on a fast server, and each minute prints the figures that must not grow. It takes over the
 * keyboard and the mouse, so it needs its own display.
 */
public final class Soak {
    private static final long LONG_WAIT_NANOS = 150_000_000;
    private static final int[] KEYS = {
        KeyEvent.VK_LEFT,
        KeyEvent.VK_RIGHT,
        KeyEvent.VK_HOME,
        KeyEvent.VK_END,
        KeyEvent.VK_END,
        KeyEvent.VK_SPACE,
        KeyEvent.VK_C,
        KeyEvent.VK_V,
        KeyEvent.VK_O
    };

    private final Robot robot = new Robot();
    private final Random random = new Random(4);
    private final AtomicLong longestWaitNanos = new AtomicLong();
    private final List<String> sources;
    private int opened;

    private Soak(String server, long jvm, Path dump) throws AWTException {
        sources = List.of(
                "pid:" + jvm,
                server,
                "server-sim/src/main/resources/org/heapspy/sim/lessons/brooks.lesson",
                "sim:generational",
                "sim:mark-compact,heap=8k",
                "sources/src/test/resources/ailments/leak-g1-jdk17.log.gz",
                "sources/src/test/resources/hotspot/g1-regions-jdk25.log.gz",
                dump.toString(),
                "sources/src/test/resources/tuningfork/gencopy-3.1.1.trace.gz",
                server);
        robot.setAutoDelay(15);
    }

    public static void main(String[] args) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) ->
                System.out.println(thread.getName() + ": " + failure + List.of(failure.getStackTrace())));
        try (var launcher = new Launcher()) {
            System.setProperty("java.util.prefs.userRoot", launcher.folder().toString());
            Path dump = launcher.folder().resolve("own.hprof");
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(dump.toString(), true);
            Process server = launcher.start("serve", "sim:semispace,heap=32m,tile=256", "--port", "0");
            DumpedJvm watched = Ticker.start(20, 10_000, "-XX:+UseG1GC", "-Xmx128m");
            try (watched) {
                String address = server.inputReader(UTF_8).readLine().replace("listening on ", "");
                var launch = new WindowOptions(
                        OpenRequest.of(SourceSpec.parse(address)),
                        true,
                        new Session.Options(false, Long.MAX_VALUE, 256 << 20),
                        0);
                Threads.start("window", launch::showUntilClosed);
                Thread.sleep(5000);
                new Soak(address, watched.process().pid(), dump).run(Integer.parseInt(args[0]));
            } finally {
                server.destroy();
            }
        }
        System.exit(0);
    }

    private void run(int minutes) throws Exception {
        Threads.start("watchdog", this::timeTheSwingThread);
        for (int minute = 1; minute <= minutes; minute++) {
            for (long end = System.nanoTime() + 60_000_000_000L; System.nanoTime() - end < 0; ) {
                act(Frame.getFrames()[0]);
                robot.delay(150);
            }
            long longest = longestWaitNanos.get();
            System.gc();
            System.out.printf(
                    "minute %d: %s live, %d threads, %d open files, the Swing thread waited at most %d ms%n",
                    minute,
                    Bytes.text(ManagementFactory.getMemoryMXBean()
                            .getHeapMemoryUsage()
                            .getUsed()),
                    Thread.getAllStackTraces().size(),
                    ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                            .getOpenFileDescriptorCount(),
                    longest / 1_000_000);
            robot.delay(100);
            longestWaitNanos.set(0);
        }
    }

    private void act(Frame window) {
        int dice = random.nextInt(100);
        if (dice < 2) {
            press(KeyEvent.VK_F5);
        } else if (dice < 5) {
            Toolkit.getDefaultToolkit()
                    .getSystemClipboard()
                    .setContents(new StringSelection(sources.get(opened++ % sources.size())), null);
            press(KeyEvent.VK_CONTROL, KeyEvent.VK_K);
            robot.delay(1000);
            press(KeyEvent.VK_CONTROL, KeyEvent.VK_V);
            press(KeyEvent.VK_ENTER);
            robot.delay(1000);
        } else if (dice < 12) {
            var size = new Dimension(900 + random.nextInt(700), 560 + random.nextInt(400));
            EventQueue.invokeLater(() -> window.setBounds(new Rectangle(size)));
        } else if (dice < 25) {
            press(KeyEvent.VK_CONTROL, KeyEvent.VK_1 + random.nextInt(9));
        } else if (dice < 50) {
            CompletableFuture.supplyAsync(() -> timelineIn(window).findFirst(), EventQueue::invokeLater)
                    .join()
                    .ifPresent(this::scrub);
        } else {
            press(KEYS[random.nextInt(KEYS.length)]);
        }
    }

    private void scrub(Rectangle strip) {
        robot.mouseMove((int) strip.getCenterX(), (int) strip.getCenterY());
        robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        random.ints(10, strip.x, strip.x + strip.width).forEach(x -> robot.mouseMove(x, (int) strip.getCenterY()));
        robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
    }

    private void press(int... keys) {
        IntStream.of(keys).forEach(robot::keyPress);
        IntStream.of(keys).forEach(robot::keyRelease);
    }

    private static Stream<Rectangle> timelineIn(Component part) {
        if ("Timeline".equals(part.getName()) && part.isShowing()) {
            return Stream.of(new Rectangle(part.getLocationOnScreen(), part.getSize()));
        }
        return part instanceof Container parent
                ? Stream.of(parent.getComponents()).flatMap(Soak::timelineIn)
                : Stream.empty();
    }

    /** Prints where the Swing thread was during each long wait. */
    private void timeTheSwingThread() {
        Thread swing = CompletableFuture.supplyAsync(Thread::currentThread, EventQueue::invokeLater)
                .join();
        while (true) {
            long start = System.nanoTime();
            CompletableFuture<Long> turn =
                    CompletableFuture.supplyAsync(() -> System.nanoTime() - start, EventQueue::invokeLater);
            List<String> places = new ArrayList<>();
            while (turn.copy().completeOnTimeout(-1L, 50, TimeUnit.MILLISECONDS).join() < 0) {
                places.add(placeOf(swing));
            }
            longestWaitNanos.accumulateAndGet(turn.join(), Math::max);
            if (turn.join() > LONG_WAIT_NANOS) {
                System.out.printf("  %d ms in %s%n", turn.join() / 1_000_000, places);
            }
            LockSupport.parkNanos(20_000_000);
        }
    }

    private static String placeOf(Thread thread) {
        List<String> stack = Stream.of(thread.getStackTrace())
                .map(call -> call.getClassName() + "." + call.getMethodName())
                .toList();
        return Stream.concat(
                        stack.stream().limit(1),
                        stack.stream()
                                .filter(call -> call.startsWith("org.heapspy"))
                                .limit(2))
                .map(call -> call.replaceFirst("^([a-z0-9]+\\.)+", ""))
                .collect(Collectors.joining(" < "));
    }
}
