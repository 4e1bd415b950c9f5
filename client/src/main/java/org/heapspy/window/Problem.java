package org.heapspy.window;

/** What the banner has to say about a source, and what it offers to do about it. */
record Problem(String text, Cure cure) {
    static final Problem NONE = failure("");
    static final Problem NO_TEMPLATES = new Problem(
            "This trace's log shows only ids and hex. Its texts are in the .dat files in the lib folder of the VM that wrote it.",
            Cure.CHOOSE_TEMPLATES);

    enum Cure {
        TRY_AGAIN,
        CHOOSE_TEMPLATES
    }

    static Problem failure(String text) {
        return new Problem(text, Cure.TRY_AGAIN);
    }
}
