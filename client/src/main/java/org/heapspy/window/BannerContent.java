package org.heapspy.window;

import java.util.List;
import org.heapspy.window.kit.UiAction;

/** What the banner says, and what it offers to do. */
record BannerContent(OpenSessions sessions, UncaughtErrors uncaughtErrors, OpenActions opening) {
    BannerMessage message() {
        if (uncaughtErrors.hasUnseen()) {
            return new BannerMessage(uncaughtErrors.message(), BannerMessage.Kind.UNCAUGHT_ERROR);
        }
        return sessions.opening()
                .map(request -> new BannerMessage(
                        sessions.isWaiting()
                                ? "Waiting for " + request.title()
                                        + ", which has refused the connection so far. Start its GCspy server, or check the port."
                                : (request.sources().get(0).isVm() ? "Connecting to " : "Opening ") + request.title()
                                        + "…",
                        BannerMessage.Kind.OPENING))
                .orElse(sessions.problem());
    }

    List<UiAction> actions(BannerMessage.Kind kind) {
        var dismiss = new UiAction("Dismiss", sessions::dismissProblem);
        return switch (kind) {
            case OPENING -> List.of(new UiAction("Cancel", sessions::cancel));
            case SOURCE_FAILED -> List.of(new UiAction("Try again", sessions::reopen), dismiss);
            case NO_TEMPLATES -> List.of(new UiAction("Choose the folder…", opening::askForTemplates), dismiss);
            case UNCAUGHT_ERROR -> uncaughtErrors.actions();
        };
    }
}
