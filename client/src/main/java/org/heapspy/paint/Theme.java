package org.heapspy.paint;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.model.MemoryKind;

/** The colours of everything that heapspy paints itself, from the same theme keys as the window's look and feel. */
public enum Theme {
    LIGHT("FlatLightLaf.properties"),
    DARK("FlatDarkLaf.properties");

    static final int KINDS = 8;

    public final int canvas;
    public final int chrome;
    public final int text;
    public final int quiet;
    public final int line;
    public final int accent;

    /** The colour for warnings, and for viewing the past. */
    public final int caution;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Map<String, Integer> colours;

    Theme(String file) {
        colours = load(file);
        canvas = colour("heapspy.canvas");
        chrome = colour("heapspy.chrome");
        text = colour("heapspy.text");
        quiet = colour("heapspy.quiet");
        line = colour("heapspy.line");
        accent = colour("heapspy.accent");
        caution = colour("heapspy.caution");
    }

    public int of(Meaning meaning) {
        return colour(meaning.key());
    }

    public int of(MemoryKind kind) {
        return switch (kind) {
            case JAVA_HEAP -> hue(0);
            case DIRECT_BUFFERS -> hue(1);
            case STACKS -> hue(2);
            case METASPACE -> hue(3);
            case MALLOC -> hue(4);
            case GC -> hue(5);
            case MALLOC_FREE -> hue(6);
            case CODE -> hue(7);
            case FILES -> Rgb.blend(canvas, quiet, 0.5);
            case OTHER -> quiet;
        };
    }

    /** The colour for a kind that has no {@link Meaning}. When the hues run out, they repeat in other shades. */
    public int hue(int kind) {
        int round = kind / KINDS;
        return Rgb.blend(colour("heapspy.kind" + kind % KINDS), text, (double) round / (round + 2));
    }

    /** The colour, moved just far enough towards white or black to stand out from the canvas. */
    public int legible(int rgb) {
        int moved = rgb;
        for (int step = 1; Rgb.contrast(moved, canvas) < (this == DARK ? 4.5 : 3); step++) {
            moved = Rgb.blend(rgb, this == DARK ? Rgb.MASK : 0, step / 32.0);
        }
        return moved;
    }

    /** The colour for text on a fill. */
    public int inkOn(int fill) {
        return Rgb.contrast(fill, text) >= Rgb.contrast(fill, canvas) ? text : canvas;
    }

    private int colour(String key) {
        return requireNonNull(colours.get(key), key);
    }

    private static Map<String, Integer> load(String file) {
        var keys = new Properties();
        try (InputStream in = requireNonNull(Theme.class.getResourceAsStream(file))) {
            keys.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return keys.stringPropertyNames().stream()
                .collect(Collectors.toMap(key -> key, key -> Integer.decode(keys.getProperty(key))));
    }

    public int of(Finding.Severity severity) {
        return switch (severity) {
            case PROBLEM -> of(Meaning.TROUBLE);
            case WARNING -> caution;
            case NOTE -> quiet;
        };
    }
}
