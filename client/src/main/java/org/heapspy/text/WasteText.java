package org.heapspy.text;

import org.heapspy.analysis.inspections.Waste;

/** The words for the kinds of waste. */
public final class WasteText {
    private WasteText() {}

    /** The plural noun that follows a count. */
    public static String of(Waste.Kind kind) {
        return switch (kind) {
            case DUPLICATE_STRINGS -> "duplicate strings";
            case DUPLICATE_ARRAYS -> "duplicate arrays";
            case EMPTY_COLLECTIONS -> "empty collections";
            case SPARE_CAPACITY -> "collections with spare capacity";
            case BOXES -> "boxed primitives";
        };
    }

    public static String fixFor(Waste.Kind kind) {
        return switch (kind) {
            case DUPLICATE_STRINGS -> "Share one copy of equal strings.";
            case DUPLICATE_ARRAYS -> "Share equal arrays that never change.";
            case EMPTY_COLLECTIONS -> "Create each collection lazily, when it gets its first entry.";
            case SPARE_CAPACITY -> "Size a collection to its contents, or trim it.";
            case BOXES -> "Use primitives instead of boxed values.";
        };
    }
}
