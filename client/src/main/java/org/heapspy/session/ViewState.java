package org.heapspy.session;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.heapspy.model.Frame;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Property;
import org.heapspy.paint.Theme;
import org.heapspy.paint.ViewOptions;
import org.jspecify.annotations.Nullable;

/** How the user has chosen to see the heap: the view's options, and the frame to compare with. */
public final class ViewState {
    private final TimelineCursor cursor;
    private final Property<ViewOptions> options;
    private final Property<Optional<Frame>> pinned = new Property<>(Optional.empty());

    private final Property<MainPicture> picture = new Property<>(MainPicture.TILES);

    private final Property<List<Object>> zoom = new Property<>(List.of());
    private final Property<Boolean> garbage = new Property<>(false);
    private final Property<Boolean> rawFields = new Property<>(false);

    ViewState(TimelineCursor cursor, Theme theme) {
        this.cursor = cursor;
        options = new Property<>(ViewOptions.plain(theme));
    }

    public ViewOptions options() {
        return options.get();
    }

    public MainPicture picture() {
        return picture.get();
    }

    public void show(MainPicture wanted) {
        picture.set(wanted);
    }

    /** The keys of the block that takes the whole width of an icicle chart. */
    public List<Object> zoom() {
        return zoom.get();
    }

    public void zoomTo(List<Object> keys) {
        zoom.set(keys);
    }

    /** Whether a collection opens into its fields, and not into its entries. */
    public boolean showsRawFields() {
        return rawFields.get();
    }

    public void showRawFields(boolean on) {
        rawFields.set(on);
    }

    /** Whether dead objects are shown as such even during a trace and before a prediction. */
    public boolean showsGarbage() {
        return garbage.get();
    }

    public void showGarbage(boolean on) {
        garbage.set(on);
    }

    public Theme theme() {
        return Inputs.read(() -> options().theme());
    }

    public void change(UnaryOperator<ViewOptions> change) {
        options.set(change.apply(Inputs.peek(this::options)));
    }

    public @Nullable Frame pinned() {
        return pinned.get().orElse(null);
    }

    public void pin(@Nullable Frame frame) {
        pinned.set(Optional.ofNullable(frame));
    }

    /** What changes are shown against, or null while they are not shown. */
    public @Nullable Frame baseline() {
        if (!options().changes()) {
            return null;
        }
        return pinned.get()
                .or(() -> Optional.ofNullable(cursor.shown()).map(LoadedFrame::previous))
                .orElse(null);
    }
}
