package org.heapspy.window.inspector;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.HolderParts;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.icicle.HolderBlocks;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.observe.Update;
import org.heapspy.session.HeapWork;
import org.heapspy.session.ObjectSelection;
import org.heapspy.text.HolderText;
import org.heapspy.text.LivenessText;
import org.heapspy.window.kit.View;

/** The inspector's section on the selected holder or part: how much it holds, and the path to it. */
final class HolderFacts implements View {
    final FactList list = new FactList("Holder");
    private final ObjectSelection objects;
    private final Update update = new Update(this::show);

    HolderFacts(ObjectSelection objects) {
        this.objects = objects;
    }

    @Override
    public void refresh() {
        update.refresh();
    }

    private void show() {
        HeapAnalysis heap = objects.work().after(HeapWork.Stage.PARTS).orElse(null);
        HolderParts.Part part = objects.selectedPart().orElse(null);
        list.setVisible(heap != null && part != null);
        if (heap == null || part == null) {
            return;
        }
        Holder holder = part.holder();
        boolean isWhole = part.parent().isEmpty();
        String paths = Holders.of(heap).pathsOf(holder).stream()
                .map(path -> HolderText.path(path, HolderText.STEP_TO_A_LINE))
                .collect(Collectors.joining("\n\nand "));
        List<String> fields = HolderBlocks.keysOf(part).stream()
                .skip(1)
                .map(step -> HolderText.of((HolderParts.Part) step))
                .toList();
        list.show(
                HolderText.of(part),
                List.of(
                        Fact.paragraph(isWhole ? HolderText.kind(holder) : ""),
                        Fact.of("Holds", LivenessText.retained(heap, part.bytes())),
                        Fact.of(
                                "Direct buffers",
                                part.allBytes() == part.bytes() ? "" : Bytes.text(part.allBytes() - part.bytes())),
                        Fact.of("Objects", isWhole ? Counts.text(holder.objects()) : ""),
                        Fact.wrappedIfLong("Contents", isWhole ? HolderText.contents(holder) : ""),
                        Fact.wrappedIfLong("Class", isWhole ? "" : part.className()),
                        Fact.wrapped(
                                "It " + LivenessText.state(holder.strength()), LivenessText.outlook(holder.strength())),
                        Fact.wrapped(
                                "Why is it alive?",
                                Stream.concat(Stream.of(paths), fields.stream())
                                        .collect(Collectors.joining(HolderText.STEP_TO_A_LINE)))));
    }
}
