package org.heapspy.window;

/** What the banner has to say about a source, and what it offers to do about it. */
record BannerMessage(String text, Cure cure) {
    static final BannerMessage NONE = failure("");
    static final BannerMessage NO_TEMPLATES = new BannerMessage(
            "This trace's log shows only ids and hex. Its texts are in the .dat files in the lib folder of the VM that wrote it.",
            Cure.CHOOSE_TEMPLATES);

    enum Cure {
        TRY_AGAIN,
        CHOOSE_TEMPLATES
    }

    static BannerMessage failure(String text) {
        return new BannerMessage(text, Cure.TRY_AGAIN);
    }
}
