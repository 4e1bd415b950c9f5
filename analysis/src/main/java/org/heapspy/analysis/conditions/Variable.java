package org.heapspy.analysis.conditions;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.heapspy.model.CollectionFields;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.table.CollectionColumns;
import org.heapspy.table.Column;
import org.heapspy.table.FrameColumns;
import org.heapspy.table.Type;
import org.jspecify.annotations.Nullable;

/** A name that stands for one figure of a safepoint: a column of its frame, or of the collection that ends there. */
enum Variable {
    GC_ID("gc.id", FrameColumns.GC_ID.from(Frame::readings), CollectionColumns.GC_ID),
    GC_PAUSE("gc.pause", null, CollectionColumns.PAUSED.reading(Variable::longestPause)),
    GC_SCOPE("gc.scope", null, CollectionColumns.SCOPE),
    GC_CAUSE("gc.cause", null, CollectionColumns.CAUSE_KIND),
    GC_FAILED("gc.failed", null, CollectionColumns.FAILURES),
    GC_USED_BEFORE("gc.usedBefore", null, CollectionColumns.USED_BEFORE),
    GC_USED_AFTER("gc.usedAfter", null, CollectionColumns.USED_AFTER),
    GC_PROMOTED("gc.promoted", null, CollectionColumns.PROMOTED),
    HEAP_USED("heap.used", FrameColumns.USED.from(Variable::heapUse), CollectionColumns.USED_AFTER),
    HEAP_CAPACITY("heap.capacity", FrameColumns.CAPACITY.from(Variable::heapUse), CollectionColumns.CAPACITY),
    PROCESS_RESIDENT("process.resident", FrameColumns.RESIDENT.from(Frame::readings), null),
    TIME("time", FrameColumns.TIME.from(Frame::safepoint), CollectionColumns.END),
    SAFEPOINT("safepoint", FrameColumns.INDEX.from(Frame::safepoint), CollectionColumns.SAFEPOINT),
    EVENT(
            "event",
            Column.number("event", "Event", Type.ID, frame -> frame.safepoint().event()),
            null);

    final String written;

    // A column is immutable, though its type is not annotated as such.
    @SuppressWarnings("ImmutableEnumChecker")
    private final @Nullable Column<Frame, ?> ofFrame;

    @SuppressWarnings("ImmutableEnumChecker")
    private final @Nullable Column<CollectionFields, ?> ofCollection;

    Variable(String written, @Nullable Column<Frame, ?> ofFrame, @Nullable Column<CollectionFields, ?> ofCollection) {
        this.written = written;
        this.ofFrame = ofFrame;
        this.ofCollection = ofCollection;
    }

    /** The words that the variable can be compared with, indexed by their values. Empty for a numeric variable. */
    List<String> words(Run run) {
        return this == EVENT ? run.events() : type().words();
    }

    Quantity quantity() {
        return this == EVENT ? Quantity.ANY : Quantity.of(type().unit());
    }

    private Type<?> type() {
        return ofCollection == null ? requireNonNull(ofFrame).type() : ofCollection.type();
    }

    /** NaN where it is not known. A collection's figures belong to the safepoint at which it ends. */
    double at(@Nullable Frame frame, @Nullable GcCollection ended) {
        double number = numberOf(ofFrame, frame);
        return Double.isNaN(number) ? numberOf(ofCollection, ended) : number;
    }

    /** A time becomes milliseconds, an enum constant its ordinal, and a list 1 if it has items. */
    private static <R> double numberOf(@Nullable Column<R, ?> column, @Nullable R row) {
        if (column == null || row == null) {
            return Double.NaN;
        }
        Object value = column.value(row);
        if (value instanceof Long number) {
            return column.type().kind() == Type.Kind.MILLISECONDS ? number / 1000.0 : number.doubleValue();
        } else if (value instanceof List<?> items) {
            return items.isEmpty() ? 0 : 1;
        }
        return value instanceof Enum<?> choice ? choice.ordinal() : Double.NaN;
    }

    private static @Nullable Long longestPause(CollectionFields collection) {
        return collection.pauses().stream()
                .map(GcCollection.Pause::micros)
                .max(Long::compare)
                .orElse(null);
    }

    /** Falls back on the streams' totals if the source gives no heap usage. */
    private static Readings heapUse(Frame frame) {
        HeapUse use = HeapUse.of(frame);
        return frame.readings().withUse(use.used(), use.capacity());
    }
}
