package org.heapspy.window.tabs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.heapspy.model.Survival;
import org.heapspy.model.Vm;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.FrozenObjects;
import org.heapspy.session.RunData;
import org.heapspy.session.Tasks;
import org.heapspy.table.Unit;
import org.heapspy.text.FreezeText;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.table.RowOrder;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.ShownColumn;

/** The objects that died, survived or were promoted, by class, in the collection that the user stepped over. */
public final class SurvivalTab extends TableTab {
    private static final String DIED_BYTES = "Died, bytes";

    private final RunData runData;
    private final FrozenObjects frozen;

    public SurvivalTab(RunData runData, FrozenObjects frozen, Tasks tasks, Exports exports) {
        super(TabKind.SURVIVAL, tasks, exports);
        this.runData = runData;
        this.frozen = frozen;
        table.sortBy(RowOrder.largestFirst(DIED_BYTES));
    }

    @Override
    public boolean hasData() {
        Vm.Collector collector = runData.run().traits().vm().collector();
        return frozen.isSampled() && collector != Vm.Collector.Z && collector != Vm.Collector.SHENANDOAH;
    }

    @Override
    BackgroundWorker.Job<Rows> rows() {
        Optional<Survival> survival = frozen.survival();
        return () -> survival.map(SurvivalTab::rowsOf)
                .orElseGet(
                        () -> Rows.empty(
                                "Freeze the JVM, and step over a young or mixed collection to see what became of its objects."));
    }

    private static Rows rowsOf(Survival survival) {
        List<Survival.ClassRow> classes = survival.classes();
        List<ShownColumn> columns = new ArrayList<>(
                List.of(ShownColumn.words("Class", at -> classes.get(at).name())));
        for (Survival.Outcome outcome : Survival.Outcome.values()) {
            String name = switch (outcome) {
                case DIED -> "Died";
                case SURVIVED -> "Survived";
                case PROMOTED -> "Promoted";
            };
            columns.add(ShownColumn.numbers(
                    name, Unit.COUNT, at -> classes.get(at).of(outcome).objects()));
            columns.add(ShownColumn.numbers(
                    name + ", bytes",
                    Unit.BYTES,
                    at -> classes.get(at).of(outcome).bytes()));
        }
        return Rows.of(columns, classes.size(), "This collection had no objects to collect. Step to a later safepoint.")
                .withNote(FreezeText.of(survival) + " Select a tile to see where its survivors went.");
    }
}
