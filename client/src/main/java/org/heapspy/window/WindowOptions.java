package org.heapspy.window;

import static java.util.Objects.requireNonNullElse;

import java.awt.EventQueue;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.prefs.Preferences;
import org.heapspy.open.OpenRequest;
import org.heapspy.session.Session;
import org.jspecify.annotations.Nullable;

/**
 * How the window is to open.
 *
 * @param openAtOnce if not, the source is only filled in on the start screen
 * @param largestTile in points, or 0 for the usual
 */
public record WindowOptions(
        @Nullable OpenRequest request, boolean openAtOnce, Session.Options options, int largestTile) {
    public static final String DEFAULT_SERVER = "localhost:3000";
    // Held, since the logging system forgets a logger that nobody holds.
    private static final Logger PREFERENCES_LOG = Logger.getLogger("java.util.prefs");

    public static String version() {
        return requireNonNullElse(WindowOptions.class.getPackage().getImplementationVersion(), "(development)");
    }

    /** Returns when the window has been closed and every VM has been left running. */
    public void showUntilClosed() {
        PREFERENCES_LOG.setLevel(Level.OFF);
        System.setProperty("apple.laf.useScreenMenuBar", "true");
        var settings = new Settings(Preferences.userRoot().node("org/heapspy"));
        CompletableFuture.supplyAsync(() -> new MainWindow(this, settings), EventQueue::invokeLater)
                .thenCompose(MainWindow::closed)
                .join();
    }
}
