package org.heapspy.browse;

import org.heapspy.analysis.objects.IncomingReferences;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.model.ObjectGraph;
import org.heapspy.text.ObjectText;

/** The references to an object. Each opens into the references to its owner, so this part of the tree leads towards the roots. */
record Referrers(int target) implements Node {
    private record Referrer(int object, int reference) implements Node {
        @Override
        public Line line(Browsing heap) {
            return new ObjectNode("← " + ObjectText.reference(heap.analysis().snapshot(), object, reference), object)
                    .line(heap);
        }

        @Override
        public Listing children(Browsing heap) {
            return new Referrers(object).children(heap).above(new ObjectNode("Its fields", object));
        }
    }

    @Override
    public Line line(Browsing heap) {
        return Line.of("← Pointed to by", "", Line.Opening.ON_REQUEST)
                .counting(heap.analysis().incoming().count(target));
    }

    @Override
    public Listing children(Browsing heap) {
        IncomingReferences incoming = heap.analysis().incoming();
        ShortestPaths paths = heap.analysis().paths();
        Listing owners = Listing.paged(
                incoming.count(target),
                (from, to) -> incoming.of(target, to).stream()
                        .skip(from)
                        .map(each -> new Referrer(each.object(), each.reference())));
        return paths.hasPath(target) && paths.parent(target) == ObjectGraph.NONE
                ? owners.under(Leaf.of("← root", ObjectText.of(paths.rootOf(target))))
                : owners;
    }
}
