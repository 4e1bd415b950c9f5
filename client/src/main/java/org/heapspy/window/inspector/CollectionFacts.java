package org.heapspy.window.inspector;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Update;
import org.heapspy.session.RunData;
import org.heapspy.session.TimelineCursor;
import org.heapspy.text.CollectionText;
import org.heapspy.text.NumberText;
import org.heapspy.text.Printable;
import org.heapspy.timeline.RunIndex;
import org.heapspy.window.kit.View;

/** The inspector's section on the collection at the cursor. */
final class CollectionFacts implements View {
    final FactList list = new FactList("Collection");

    private final RunData runData;
    private final TimelineCursor cursor;
    private final Update update = new Update(this::show);

    CollectionFacts(RunData runData, TimelineCursor cursor) {
        this.runData = runData;
        this.cursor = cursor;
    }

    @Override
    public void refresh() {
        update.refresh();
    }

    private void show() {
        Readings readings = cursor.frame().map(Frame::readings).orElse(Readings.NONE);
        Optional<GcCollection> collection = Inputs.read(this::atCursor);
        // Hidden for a simulation: the caption has the same facts, and a section that came and went would make the
        // others jump.
        list.setVisible(!runData.isSimulated()
                && (collection.isPresent()
                        || (!readings.name().isEmpty() && !readings.name().equals(eventAtCursor()))
                        || readings.gcId() != Readings.UNKNOWN
                        || readings.pauseMicros() != Readings.UNKNOWN
                        || !readings.cause().isEmpty()));
        List<Fact> facts = new ArrayList<>(List.of(
                Fact.paragraph(readings.name()),
                Fact.of("Process", Inputs.read(this::processAtCursor)),
                Fact.of("Cause", collection.map(GcCollection::causeText).orElse(readings.cause())),
                Fact.of(
                        collection
                                .filter(known -> known.pauseCount() > 1)
                                .map(known -> "Its " + known.pauseCount() + " pauses")
                                .orElse("Pause"),
                        duration(collection.map(GcCollection::pauseMicros).orElse(readings.pauseMicros())))));
        collection.ifPresent(known -> addDetails(known, facts));
        list.show(
                (readings.gcId() == Readings.UNKNOWN ? "Collection" : "GC " + readings.gcId())
                        + collection
                                .map(known -> " · " + CollectionText.of(known.scope()))
                                .orElse(""),
                facts);
    }

    /** Empty unless the run has several processes. */
    private String processAtCursor() {
        return cursor.frame()
                .flatMap(frame -> runData.index().processAt(frame.safepoint().index()))
                .map(process ->
                        (process.index() + 1) + (process.name().isEmpty() ? "" : ", " + Printable.line(process.name())))
                .orElse("");
    }

    private String eventAtCursor() {
        return cursor.frame()
                .map(frame -> runData.run()
                        .withEventOf(frame.safepoint(), frame.readings())
                        .events()
                        .get(frame.safepoint().event()))
                .orElse("");
    }

    private Optional<GcCollection> atCursor() {
        RunIndex index = runData.index();
        return cursor.frame()
                .flatMap(frame -> index.collectionOf(frame).stream()
                        .mapToObj(index.collectionTable()::get)
                        .findFirst());
    }

    private static void addDetails(GcCollection collection, List<Fact> facts) {
        String about = collection.estimated() ? "about " : "";
        facts.add(Fact.of("Failed", CollectionText.ofFailures(collection.failures())));
        facts.add(Fact.of("Heap", change(collection.heap(), "")));
        collection
                .pools()
                .forEach((pool, use) -> facts.add(
                        Fact.of(nameOf(pool), change(use, pool == GcCollection.Pool.METASPACE ? "" : about))));
        facts.add(Fact.of(
                "Promoted",
                collection.promotedBytes() == Readings.UNKNOWN ? "" : about + Bytes.text(collection.promotedBytes())));
        GcCollection.CpuTimes cpu = collection.cpu();
        facts.add(Fact.of(
                "CPU",
                cpu.userMicros() == Readings.UNKNOWN
                        ? ""
                        : duration(cpu.userMicros()) + " user, " + duration(cpu.systemMicros()) + " system"));
        List<Long> ages = collection.survivorBytesByAge();
        facts.add(Fact.wrapped(
                "Survivors by age",
                IntStream.range(0, ages.size())
                        .filter(at -> ages.get(at) > 0)
                        .mapToObj(at -> (at + 1) + ": " + Bytes.text(ages.get(at)))
                        .collect(Collectors.joining(", "))));
    }

    private static String change(GcCollection.MemoryUse use, String about) {
        return use.before() <= 0 && use.after() <= 0
                ? ""
                : about + NumberText.use(use.before(), true) + " → " + NumberText.use(use.after(), true);
    }

    private static String duration(long micros) {
        return micros == Readings.UNKNOWN ? "" : NumberText.duration(micros);
    }

    private static String nameOf(GcCollection.Pool pool) {
        return switch (pool) {
            case EDEN -> "Eden";
            case SURVIVOR -> "Survivors";
            case YOUNG -> "Young";
            case OLD -> "Old";
            case LARGE_OBJECTS -> "Large objects";
            case METASPACE -> "Metaspace";
        };
    }
}
