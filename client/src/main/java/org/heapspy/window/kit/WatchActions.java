package org.heapspy.window.kit;

import java.util.Optional;
import org.heapspy.analysis.conditions.Condition;
import org.heapspy.analysis.conditions.Watch;
import org.heapspy.model.ObjectGraph;
import org.heapspy.session.Breakpoints;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.RunData;
import org.heapspy.text.Printable;
import org.heapspy.timeline.Breakpoint;

/** The actions on a root, a field or an object: going back to its last change, and breaking at its next change. */
public record WatchActions(RunData runData, ObjectSelection objects, Breakpoints breakpoints) {
    public void goToLastChange(Watch watch) {
        if (!(watch instanceof Watch.OfObject)) {
            objects.selectPointer(watch);
        }
        breakpoints.goToLastChange(breakpointOn(watch));
    }

    public void breakOn(Watch watch) {
        breakpoints.add(breakpointOn(watch));
    }

    private Breakpoint breakpointOn(Watch watch) {
        String name = "";
        if (watch instanceof Watch.OfRoot root) {
            name = "root " + root.name();
        } else if (watch instanceof Watch.OfField field) {
            name = "field " + field.name() + " of " + nameOf(field.identity());
        } else if (watch instanceof Watch.OfObject object) {
            name = nameOf(object.identity());
        }
        return new Breakpoint(Printable.line(name) + " changes", Condition.changeOf(watch), runData.timeline());
    }

    /** Prefers the object's name: if the source gave a text as the id, the identity is a meaningless number. */
    private String nameOf(long identity) {
        return objects.snapshot()
                .flatMap(heap -> Optional.of(heap.find(identity))
                        .filter(object -> object != ObjectGraph.NONE)
                        .map(heap::name))
                .filter(name -> !name.isEmpty())
                .orElse("object " + identity);
    }
}
