package org.heapspy.window;

/** What the banner says. With no text, it is hidden. */
record BannerMessage(String text, Kind kind) {
    static final BannerMessage NONE = failure("");
    static final BannerMessage NO_TEMPLATES = new BannerMessage(
            "This trace's log shows only ids and hex. Its texts are in the .dat files in the lib folder of the VM that wrote it.",
            Kind.NO_TEMPLATES);

    enum Kind {
        OPENING,
        SOURCE_FAILED,
        NO_TEMPLATES,
        UNCAUGHT_ERROR
    }

    static BannerMessage failure(String text) {
        return new BannerMessage(text, Kind.SOURCE_FAILED);
    }
}
