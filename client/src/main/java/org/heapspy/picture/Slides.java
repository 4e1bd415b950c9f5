package org.heapspy.picture;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Dimension;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.objects.ObjectView;
import org.heapspy.paint.Theme;
import org.heapspy.paint.ViewOptions;
import org.heapspy.run.AnalysedRun;
import org.heapspy.storage.OutputFile;
import org.heapspy.timeline.ProgramProgress;
import org.heapspy.timeline.Progress;

/** The steps of one run, or of two side by side, as a handout. {@code subject} says what to watch, or is empty. */
public record Slides(String title, String subject, List<Side> sides, List<Step> steps, Look look) {
    public static final int MOST_STEPS = 500;

    private static final int SIDE_POINTS = 14;

    public record Side(String heading, AnalysedRun run, ViewOptions options) {}

    /** {@code number} counts from 0, and {@code positions} holds each side's position in its timeline. */
    public record Step(int number, List<Integer> positions) {}

    public enum View {
        TILES,
        OBJECTS,
        GRAPH
    }

    /** {@code size} is in points, each of {@code scale} pixels. */
    public record Look(View view, boolean showsTitle, boolean showsCode, Dimension size, int scale) {}

    /** Each side must have at least one safepoint. */
    public static List<Step> stepsOf(List<Side> sides) {
        List<List<Integer>> positions = ProgramProgress.inStep(sides.stream()
                .map(side -> side.run().timeline().index().frames())
                .toList());
        return IntStream.range(0, positions.size())
                .mapToObj(step -> new Step(step, positions.get(step)))
                .toList();
    }

    /** Picks the format by the file's extension: one HTML page, a PDF, or a PNG or SVG for each step. */
    public void save(Path file, Progress progress) throws IOException {
        if (steps.size() > MOST_STEPS) {
            throw new IOException("it has " + Counts.text(steps.size(), "step") + ", and at most " + MOST_STEPS
                    + " can be saved at once");
        }
        switch (extensionOf(file).toLowerCase(Locale.ROOT)) {
            case ".html", ".htm" -> {
                byte[] page = new LessonPage(this).html(progress).getBytes(UTF_8);
                OutputFile.write(file, out -> out.write(page));
            }
            case ".pdf" -> {
                // Two sides have their code under the objects, which needs the page's whole height.
                Dimension size = sides.size() > 1 ? Pdf.filling(look.size().width) : look.size();
                OutputFile.write(file, out -> Pdf.write(title, pictures(size), out, progress));
            }
            default -> {
                List<Path> files = filesFor(file);
                List<Picture> pictures = pictures();
                for (int at = 0; at < steps.size(); at++) {
                    progress.reached((double) at / steps.size());
                    pictures.get(at).save(files.get(at), Progress.IGNORED);
                }
            }
        }
    }

    public List<Picture> pictures() throws IOException {
        return pictures(look.size());
    }

    private List<Picture> pictures(Dimension size) throws IOException {
        List<ObjectFrames> objects = new ArrayList<>();
        for (int side = 0; side < sides.size(); side++) {
            objects.add(objectsOf(side, look.showsCode()));
        }
        return steps.stream()
                .map(step -> new Picture(size, look.scale(), theme(), layout -> draw(step, objects, layout)))
                .toList();
    }

    Theme theme() {
        return sides.get(0).options().theme();
    }

    Frame frameOf(Step step, int side) throws IOException {
        return sides.get(side).run().timeline().reader().read(step.positions().get(side));
    }

    ObjectFrames objectsOf(int side, boolean showsCode) throws IOException {
        return new ObjectFrames(
                sides.get(side).run(),
                look.view() == View.GRAPH,
                OptionalLong.empty(),
                0,
                sides.size() > 1 ? ObjectView.areasOf(frameOf(steps.get(0), 1 - side)) : List.of(),
                ObjectView.Style.printed(theme(), showsCode));
    }

    void drawTiles(Side side, Frame frame, PictureLayout layout) {
        new Pictures("", side.run(), side.options(), look.size(), look.scale()).drawHeap(layout, frame, null);
    }

    private void draw(Step step, List<ObjectFrames> objects, PictureLayout layout) throws IOException {
        if (look.showsTitle()) {
            layout.heading(
                    title, "Step " + step.number() + (subject.isEmpty() ? "" : " · " + subject), Pictures.TITLE_POINTS);
        }
        for (int side = 0; side < sides.size(); side++) {
            PictureLayout column = layout.column(side, sides.size());
            if (sides.size() > 1) {
                column.heading(sides.get(side).heading(), "", SIDE_POINTS);
            }
            if (look.view() == View.TILES) {
                drawTiles(sides.get(side), frameOf(step, side), column);
            } else {
                objects.get(side).draw(frameOf(step, side), column);
            }
            column.g.dispose();
        }
    }

    /** The files that {@link #save} writes: the named file, or for pictures a numbered file for each step. */
    public List<Path> filesFor(Path file) {
        String extension = extensionOf(file);
        if (steps.isEmpty() || extension.matches("(?i)\\.(html?|pdf)")) {
            return List.of(file);
        }
        String name = String.valueOf(file.getFileName());
        String stem = name.substring(0, name.length() - extension.length());
        int digits = Math.max(
                2, Integer.toString(steps.get(steps.size() - 1).number()).length());
        return steps.stream()
                .map(step -> file.resolveSibling(
                        stem + String.format(Locale.ROOT, "-%0" + digits + "d", step.number()) + extension))
                .toList();
    }

    private static String extensionOf(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.contains(".") ? name.substring(name.lastIndexOf('.')) : "";
    }
}
