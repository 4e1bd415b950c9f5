package org.heapspy.window;

import java.awt.Toolkit;
import java.awt.datatransfer.StringSelection;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.UiAction;
import org.jspecify.annotations.Nullable;

/** Collects the exceptions that nothing else has caught, on any thread, so that the window can report them. */
final class UncaughtErrors implements Thread.UncaughtExceptionHandler {
    private static final String OUT_OF_MEMORY =
            "heapspy is out of memory. What has arrived is safe. Save it, and give Java more, as in JAVA_OPTS=-Xmx4g.";
    private static final String UNEXPECTED =
            "heapspy has met an unexpected error. What has arrived is safe, and Save As still writes it. Please report the details.";
    private static final int MOST_KINDS = 20;

    private final Thread.@Nullable UncaughtExceptionHandler earlier = Thread.getDefaultUncaughtExceptionHandler();
    private final Map<String, String> tracesByPlace = new LinkedHashMap<>();
    private volatile boolean unseen;
    private volatile boolean outOfMemory;

    void install() {
        Thread.setDefaultUncaughtExceptionHandler(this);
    }

    void uninstall() {
        Thread.setDefaultUncaughtExceptionHandler(earlier);
    }

    /** A fault in painting recurs at each frame, so each place is reported once. */
    @Override
    public synchronized void uncaughtException(Thread thread, Throwable failure) {
        String place = failure.getClass()
                + Stream.of(failure.getStackTrace()).limit(1).toList().toString();
        if (tracesByPlace.size() < MOST_KINDS && !tracesByPlace.containsKey(place)) {
            var trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            tracesByPlace.put(place, "In " + thread.getName() + ": " + trace);
            outOfMemory = failure instanceof OutOfMemoryError;
            unseen = true;
            Optional.ofNullable(earlier).ifPresent(handler -> handler.uncaughtException(thread, failure));
        }
    }

    boolean hasUnseen() {
        return unseen;
    }

    String message() {
        return outOfMemory ? OUT_OF_MEMORY : UNEXPECTED;
    }

    List<UiAction> actions() {
        return List.of(
                new UiAction(
                        "Copy the details",
                        () -> Toolkit.getDefaultToolkit()
                                .getSystemClipboard()
                                .setContents(new StringSelection(details()), null)),
                new UiAction("Dismiss", () -> unseen = false));
    }

    private synchronized String details() {
        return Printable.text("heapspy " + WindowOptions.version() + ", Java " + Runtime.version() + ", "
                + System.getProperty("os.name") + "\n" + String.join("\n", tracesByPlace.values()));
    }
}
