package org.heapspy.hprof;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.heapspy.compose.AddressTiles;
import org.heapspy.model.ArrayStore;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Root;

/** The objects of a dump. Its arrays lie in temporary files, and only contents are still read from the dump itself. */
final class DumpGraph implements ObjectGraph {
    private static final int WORD = 8;

    final ObjectLayout layout;
    private final DumpObjects objects;
    private final DumpReferences references;
    private final ArrayStore arrays;
    private final IntBuffer words;
    private final List<Root> roots;
    private final List<Extent> extents;

    /** {@code progress} hears how far it has come, from 0 to 1, and may stop it by throwing. */
    DumpGraph(DumpSurvey survey, ArrayStore arrays, DoubleConsumer progress) throws IOException {
        this.arrays = arrays;
        objects = new DumpObjects(survey, arrays);
        progress.accept(0.3);
        roots = DumpRoots.of(objects, objects.classes.pin(objects.types::get));
        references = new DumpReferences(objects, arrays);
        progress.accept(0.7);
        var sizes = new ObjectSizes(objects);
        layout = sizes.layout;
        words = arrays.ints(objects.size);
        objects.inParallel((from, to) -> {
            for (int object = from; object < to; object++) {
                words.put(object, (int) (sizes.bytes(object) / WORD));
            }
        });
        extents = AddressTiles.extentsOf(this);
    }

    @Override
    public int size() {
        return objects.size;
    }

    @Override
    public long address(int object) {
        return objects.addresses.get(object);
    }

    @Override
    public long bytes(int object) {
        return Integer.toUnsignedLong(words.get(object)) * WORD;
    }

    @Override
    public int classOf(int object) {
        return objects.types.get(object);
    }

    @Override
    public int classes() {
        return objects.classes.all.size();
    }

    @Override
    public String className(int type) {
        return objects.classes.all.get(type).name;
    }

    @Override
    public int references(int object) {
        return references.count(object);
    }

    @Override
    public int target(int object, int reference) {
        return references.target(object, reference);
    }

    @Override
    public int strongTarget(int object, int reference) {
        return references.strongTarget(object, reference);
    }

    @Override
    public String referenceName(int object, int reference) {
        return references.name(object, reference);
    }

    @Override
    public List<Root> roots() {
        return roots;
    }

    @Override
    public List<Extent> extents() {
        return extents;
    }

    @Override
    public boolean isClass(int object) {
        return classOf(object) == objects.classes.ofClasses && objects.tag(object) == HeapRecords.CLASS;
    }

    @Override
    public String name(int object) {
        return isClass(object) ? objects.describedBy(object).name : "";
    }

    @Override
    public List<Value> values(int object, int most) {
        try {
            return objects.survey.file.whileUnchanged(() -> new DumpValues(objects).of(object, most));
        } catch (IOException e) {
            throw new UncheckedIOException("The dump " + e.getMessage(), e);
        }
    }

    @Override
    public boolean isWhole() {
        return fault().isEmpty();
    }

    Optional<IOException> fault() {
        return objects.survey.fault();
    }

    @Override
    public ArrayStore arrays() {
        return arrays;
    }
}
