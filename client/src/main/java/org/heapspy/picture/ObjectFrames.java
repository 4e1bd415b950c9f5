package org.heapspy.picture;

import java.awt.Dimension;
import java.awt.Rectangle;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Corruption;
import org.heapspy.model.Frame;
import org.heapspy.model.Narration;
import org.heapspy.model.ObjectGraph;
import org.heapspy.objects.GraphLayout;
import org.heapspy.objects.ObjectView;
import org.heapspy.objects.ObjectsPicture;
import org.heapspy.run.AnalysedRun;
import org.heapspy.text.DefectText;

/** Lays out the objects of a run's frames. An object keeps its place in all of them. */
final class ObjectFrames {
    private final AnalysedRun run;
    private final boolean fromRoots;
    private final OptionalLong selected;
    private final long from;
    private final List<CollectorState.Area> otherSide;
    private final ObjectView.Style style;
    private final GraphLayout places = new GraphLayout();

    /** The arguments are those of {@link ObjectView}, except that {@code selected} is an identity. */
    ObjectFrames(
            AnalysedRun run,
            boolean fromRoots,
            OptionalLong selected,
            long from,
            List<CollectorState.Area> otherSide,
            ObjectView.Style style) {
        this.run = run;
        this.fromRoots = fromRoots;
        this.selected = selected;
        this.from = from;
        this.otherSide = otherSide;
        this.style = style;
    }

    Optional<String> captionOf(Frame frame) {
        return Optional.ofNullable(frame.narration())
                .map(Narration::caption)
                .or(() -> run.reports().corruptionAt(frame).map(DefectText::evidence));
    }

    /** Empty if the frame has no objects. */
    Optional<ObjectsPicture> layOut(Frame frame, Dimension size) {
        Optional<Corruption> corruption = run.reports().corruptionAt(frame);
        return Optional.ofNullable(frame.objects())
                .map(heap -> new ObjectsPicture(
                        new ObjectView(
                                run.analysisOf(heap),
                                fromRoots,
                                selected.isPresent()
                                        ? heap.find(selected.getAsLong())
                                        : corruption
                                                .map(Corruption::subject)
                                                .map(seen -> heap.graph().startingAt(seen.address()))
                                                .orElse(ObjectGraph.NONE),
                                from,
                                Map.of(),
                                null,
                                corruption.orElse(null),
                                otherSide,
                                style),
                        places,
                        size,
                        1));
    }

    /** Draws the frame's caption and objects in all the remaining space. */
    void draw(Frame frame, PictureLayout picture) {
        captionOf(frame).ifPresent(picture::caption);
        Rectangle area = picture.take(picture.heightLeft());
        picture.g.translate(area.x, area.y);
        layOut(frame, area.getSize()).ifPresent(objects -> objects.paint(picture.g, objects, 1));
    }
}
