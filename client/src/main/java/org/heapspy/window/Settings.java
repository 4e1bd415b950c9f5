package org.heapspy.window;

import java.util.List;
import java.util.Locale;
import java.util.prefs.Preferences;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.observe.Inputs;
import org.heapspy.paint.Theme;

/** What is remembered between runs. The keys are a stored format: add to them, and never reuse one. */
record Settings(Preferences stored) {
    private static final int MAX_RECENTS = 8;
    private static final String RECENT = "recent.";

    Theme theme() {
        return stored.get("theme", "dark").equals("light") ? Theme.LIGHT : Theme.DARK;
    }

    void setTheme(Theme theme) {
        stored.put("theme", theme.name().toLowerCase(Locale.ROOT));
    }

    /** The scale of the whole window. */
    float zoom() {
        return Math.max(75, Math.min(300, stored.getInt("zoomPercent", 100))) / 100f;
    }

    void setZoom(float zoom) {
        stored.putInt("zoomPercent", Math.round(zoom * 100));
    }

    /** Whether the watched program's values are kept off the screen, as for presenting. */
    boolean hidesValues() {
        return Inputs.read(() -> isOn("hideValues", false));
    }

    void setHidesValues(boolean hides) {
        setOn("hideValues", hides);
    }

    boolean isOn(String key, boolean otherwise) {
        return stored.getBoolean(key, otherwise);
    }

    void setOn(String key, boolean on) {
        stored.putBoolean(key, on);
    }

    int number(String key, int otherwise) {
        return stored.getInt(key, otherwise);
    }

    void setNumber(String key, int value) {
        stored.putInt(key, value);
    }

    List<String> recents() {
        return IntStream.range(0, MAX_RECENTS)
                .mapToObj(i -> stored.get(RECENT + i, ""))
                .filter(text -> !text.isEmpty())
                .map(Settings::upgraded)
                .distinct()
                .toList();
    }

    /** Release 0.2.0 stored a simulation's default barrier as {@code barrier=on}. */
    private static String upgraded(String source) {
        return source.startsWith("sim:") ? source.replaceAll(",\\s*barrier\\s*=\\s*on\\s*(?=,|$)", "") : source;
    }

    void addRecent(String source) {
        List<String> recents = Stream.concat(Stream.of(source), recents().stream())
                .distinct()
                .limit(MAX_RECENTS)
                .toList();
        for (int i = 0; i < recents.size(); i++) {
            stored.put(RECENT + i, recents.get(i));
        }
    }
}
