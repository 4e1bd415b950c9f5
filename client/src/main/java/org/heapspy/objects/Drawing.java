package org.heapspy.objects;

import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.List;

/** Shapes, and text over them. */
record Drawing(List<Patch> patches, List<Label> labels) {
    Drawing() {
        this(new ArrayList<>(), new ArrayList<>());
    }

    void add(Patch patch) {
        patches.add(patch);
    }

    void add(Label label) {
        labels.add(label);
    }

    void paint(Graphics2D g) {
        patches.forEach(patch -> patch.paint(g));
        labels.forEach(label -> label.paint(g));
    }
}
