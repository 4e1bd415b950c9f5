package org.heapspy.benchmarks;

import java.awt.AWTException;
import java.awt.GraphicsEnvironment;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.connection.Address;
import org.heapspy.model.Limits;

/**
 * Times the window on the largest space, from a key press to the change on the screen. It takes over the keyboard, so
 * it needs its own display.
 */
public final class LargestSpace {
    private static final int SAFEPOINTS = 24;
    private static final int PRESSES = 8;
    private static final long PATIENCE_NANOS = 30_000_000_000L;

    private final Robot robot = new Robot();
    private final Rectangle withinTiles;

    private LargestSpace() throws AWTException {
        Point centre = GraphicsEnvironment.getLocalGraphicsEnvironment().getCenterPoint();
        withinTiles = new Rectangle(centre.x - 200, centre.y - 200, 100, 100);
    }

    public static void main(String[] args) throws IOException, InterruptedException, AWTException {
        try (var launcher = new Launcher();
                var server = new Firehose(Limits.TILES)) {
            Process window = launcher.startIn("4g", Address.of(server.address()).toString());
            try {
                System.out.printf("%.1f safepoints a second%n", server.serve(SAFEPOINTS));
                Thread.sleep(10_000);
                var timer = new LargestSpace();
                timer.time("a step back", KeyEvent.VK_LEFT);
                timer.time("a step on", KeyEvent.VK_RIGHT);
                timer.time("zooming in", KeyEvent.VK_SHIFT, KeyEvent.VK_EQUALS);
                timer.time("zooming out", KeyEvent.VK_MINUS);
            } finally {
                window.destroy();
                window.waitFor();
            }
        }
    }

    private void time(String what, int... keys) {
        long[] millis = LongStream.generate(() -> millisUntilShown(keys))
                .limit(PRESSES)
                .sorted()
                .toArray();
        System.out.printf("%s: %d ms at the median, %d at most%n", what, millis[PRESSES / 2], millis[PRESSES - 1]);
    }

    private long millisUntilShown(int[] keys) {
        robot.delay(1500);
        int[] before = pixels();
        long start = System.nanoTime();
        IntStream.of(keys).forEach(robot::keyPress);
        IntStream.of(keys).forEach(robot::keyRelease);
        while (Arrays.equals(before, pixels())) {
            if (System.nanoTime() - start > PATIENCE_NANOS) {
                throw new IllegalStateException("The tiles did not change.");
            }
            robot.delay(10);
        }
        return (System.nanoTime() - start) / 1_000_000;
    }

    private int[] pixels() {
        return robot.createScreenCapture(withinTiles)
                .getRGB(0, 0, withinTiles.width, withinTiles.height, null, 0, withinTiles.width);
    }
}
