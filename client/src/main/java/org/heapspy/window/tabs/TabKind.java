package org.heapspy.window.tabs;

/** The tabs, from left to right. */
public enum TabKind {
    COMPARISON("Comparison", 12),
    FINDINGS("Findings", 11),
    LEAKS("Leaks", 21),
    CHARTS("Charts", 1),
    COLLECTIONS("Collections", 3),
    SAFEPOINTS("Safepoints", 3),
    STALLS("Stalls", 9),
    HISTORY("History", 0),
    TILES("Tiles", 2),
    EVENTS("Events", 4),
    BREAKPOINTS("Breakpoints", 5),
    LOG("Log", 6),
    ALLOCATION("Allocation", 13),
    HOLDERS("Holders", 15),
    CLASSES("Classes", 7),
    THREADS("Threads", 16),
    LOADERS("Loaders", 17),
    WASTE("Waste", 18),
    OBJECTS("Objects", 10),
    SURVIVAL("Survival", 14),
    SUSPECTS("Leak Suspects", 20),
    METHODS("Methods", 8),
    QUERY("Query", 19);

    private final String title;
    private final int number;

    TabKind(String title, int number) {
        this.title = title;
        this.number = number;
    }

    public String title() {
        return title;
    }

    /**
     * The number stored in the settings, so it must never change. Collections and Safepoints share one, since either
     * replaces the other.
     */
    public int number() {
        return number;
    }

    /** Whether the tab moves to the "More tabs" menu when there are too many. */
    boolean isSeldomUsed() {
        return switch (this) {
            case SAFEPOINTS, STALLS, TILES, EVENTS, LOADERS, WASTE, SURVIVAL -> true;
            default -> false;
        };
    }
}
