package org.heapspy.window.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Component;
import java.awt.Dimension;
import java.awt.Toolkit;
import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.StringSelection;
import java.awt.datatransfer.Transferable;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.swing.JComponent;
import org.heapspy.picture.Picture;
import org.heapspy.picture.Pictures;
import org.heapspy.picture.Slides;
import org.heapspy.session.Notices;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.SourceState;
import org.heapspy.session.Tasks;
import org.heapspy.session.ViewState;
import org.heapspy.storage.OutputFile;
import org.heapspy.timeline.Progress;
import org.heapspy.timeline.Span;

/** Saves and copies pictures and text, in background tasks. */
public final class Exports {

    public static final Dimension PICTURE = new Dimension(1280, 720);
    private static final Dimension ANIMATION = new Dimension(960, 540);

    private final SourceState source;
    private final RunData runData;
    private final Selection selection;
    private final ViewState viewState;
    private final Tasks tasks;
    private final Notices notices;

    public Exports(
            SourceState source,
            RunData runData,
            Selection selection,
            ViewState viewState,
            Tasks tasks,
            Notices notices) {
        this.source = source;
        this.runData = runData;
        this.selection = selection;
        this.viewState = viewState;
        this.tasks = tasks;
        this.notices = notices;
    }

    /** Paints a picture in the background, so it must not read any state of the window. */
    public interface Painting {
        Picture paint(Pictures pictures, Progress progress);
    }

    /** {@code name} ends in .png or .svg. */
    public void savePicture(Component parent, String name, Painting painting) {
        Pictures pictures = pictures(PICTURE, 2);
        save(
                parent,
                name,
                (file, progress) -> painting.paint(pictures, progress).save(file, progress));
    }

    public void copyPicture(Painting painting) {
        Pictures pictures = pictures(PICTURE, 2);
        tasks.start(
                "Copying",
                progress -> copying(
                        new CopiedImage(painting.paint(pictures, progress).image()), "Copied the picture."));
    }

    public void copyText(String text, String notice) {
        copying(new StringSelection(text), notice).run();
    }

    public void copyText(Writing writing, String notice) {
        tasks.start("Copying", progress -> {
            var text = new StringWriter();
            writing.to(text, progress);
            return copying(new StringSelection(text.toString()), notice);
        });
    }

    /** {@code speed} is the playback speed, so that the GIF plays as fast as the window does. */
    public void saveAnimation(Component parent, double speed, Function<Pictures, Pictures.OfFrame> view) {
        Duration delay = Duration.ofMillis((long) (Pictures.USUAL_DELAY_MS / speed));
        Pictures pictures = pictures(ANIMATION, 1);
        Span range = selection.timeRange();
        save(
                parent,
                "heap.gif",
                (file, progress) -> pictures.saveAnimation(range, delay, view.apply(pictures), file, progress));
    }

    public List<JComponent> pictureItems(Component parent, String what, Painting painting) {
        return List.of(
                new UiAction("Copy picture", () -> copyPicture(painting)).menuItem(),
                new UiAction("Save as PNG…", () -> savePicture(parent, what + ".png", painting)).menuItem(),
                new UiAction("Save as SVG…", () -> savePicture(parent, what + ".svg", painting)).menuItem());
    }

    /** Writes text in the background, so it must not read any state of the window. */
    public interface Writing {
        void to(Writer out, Progress progress) throws IOException;
    }

    public void saveText(Component parent, String name, Writing writing) {
        save(
                parent,
                name,
                (file, progress) -> OutputFile.write(file, out -> {
                    writing.to(new OutputStreamWriter(out, UTF_8), progress);
                    progress.reached(1);
                }));
    }

    private Runnable copying(Transferable content, String notice) {
        return () -> {
            Toolkit.getDefaultToolkit().getSystemClipboard().setContents(content, null);
            notices.show(notice);
        };
    }

    public void saveSlides(Component parent, String name, Slides slides) {
        save(Dialogs.fileToSave(parent, name, slides::filesFor), slides::save);
    }

    private void save(Component parent, String name, Saving saving) {
        save(Dialogs.fileToSave(parent, name), saving);
    }

    private void save(Optional<Path> chosen, Saving saving) {
        chosen.ifPresent(file -> tasks.start("Saving " + file.getFileName(), progress -> {
            saving.to(file, progress);
            return () -> notices.show("Saved " + file + ".");
        }));
    }

    private Pictures pictures(Dimension size, int scale) {
        return new Pictures(source.spec().heading(), runData.analysed(), viewState.options(), size, scale);
    }

    /** Writes a file in the background, so it must not read any state of the window. */
    private interface Saving {
        void to(Path file, Progress progress) throws IOException;
    }

    private record CopiedImage(BufferedImage image) implements Transferable {
        @Override
        public DataFlavor[] getTransferDataFlavors() {
            return new DataFlavor[] {DataFlavor.imageFlavor};
        }

        @Override
        public boolean isDataFlavorSupported(DataFlavor flavor) {
            return flavor.equals(DataFlavor.imageFlavor);
        }

        @Override
        public Object getTransferData(DataFlavor flavor) {
            return image;
        }
    }
}
