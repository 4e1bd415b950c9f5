package org.heapspy.window.tabs;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import org.heapspy.browse.HeapSearch;
import org.heapspy.browse.ObjectNode;
import org.heapspy.browse.ResultNode;
import org.heapspy.model.Counts;
import org.heapspy.model.ObjectGraph;
import org.heapspy.observe.Computed;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.NotAnInput;
import org.heapspy.query.Completions;
import org.heapspy.query.Examples;
import org.heapspy.query.Queries;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.KeptSource;
import org.heapspy.session.MainPicture;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.SessionQueries;
import org.heapspy.session.TimelineCursor;
import org.heapspy.table.Column;
import org.heapspy.table.Unit;
import org.heapspy.text.CellText;
import org.heapspy.text.NumberText;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.ShownColumn;
import org.jspecify.annotations.Nullable;

/** SQL over the open sources. A result row that contains an object's address has that object as a child row. */
public final class QueryTab extends TableTab {
    private static final String HIDDEN = "•••";

    private final Browser.Context context;
    private final TimelineCursor cursor;
    private final SessionQueries queries;
    private final Supplier<List<KeptSource>> sources;
    private final Browser browser;
    private final UiAction run;
    private final UiAction cancel;
    private final UiAction highlight;
    private final JTextArea mistake = Widgets.named(
            "Mistake in the query",
            Widgets.styled("foreground: $heapspy.caution; font: $monospaced.font", Widgets.paragraph("")));
    private final Computed<List<ResultNode>> nodes = new Computed<>(this::nodesOfResult);
    private final Computed<Completions> completions = new Computed<>(this::completions);

    @NotAnInput
    private @Nullable QueryEditor editor;

    public QueryTab(
            Browser.Context context,
            TimelineCursor cursor,
            SessionQueries queries,
            Supplier<List<KeptSource>> sources) {
        super(TabKind.QUERY, context.tasks(), context.exports());
        this.context = context;
        this.cursor = cursor;
        this.queries = queries;
        this.sources = sources;
        browser = new Browser(table, context, row -> {});
        run = new UiAction(
                        "Run query",
                        () -> queries.run(
                                queries.text().get(),
                                sources.get(),
                                context.objects().snapshot()))
                .key("menu ENTER")
                .when(() -> !queries.text().get().isBlank());
        cancel = new UiAction("Cancel", queries::cancel).when(queries::isRunning);
        highlight = new UiAction("Highlight the result on the tiles", this::highlight)
                .when(() -> context.objects().work().realHeap().isPresent()
                        && !nodes.get().isEmpty());
    }

    @Override
    public boolean hasData() {
        return true;
    }

    @Override
    JComponent content() {
        var field = new QueryEditor(queries.text(), completions::get, run);
        editor = field;
        queries.prepare();
        JPanel page = Widgets.onCanvas(Widgets.panel(
                "insets 0, fill, gap 6 2, hidemode 3",
                "[fill, 0:0:, grow][fill][fill]",
                "[fill][][][fill, 0:0:, grow]"));
        page.add(new JScrollPane(field.text), "cell 0 0 1 1, gap 8 0 6 0, hmin pref");
        page.add(run.button(), "cell 1 0, aligny top, growy 0, gaptop 6, split 2, flowy");
        page.add(cancel.button(), "cell 1 0, growy 0");
        page.add(Widgets.menuButton("Examples", null, this::examples), "cell 2 0, aligny top, growy 0, gap 0 8 6 0");
        page.add(field.offered, "cell 0 1 3 1, gapleft 10, width 10:10:");
        page.add(mistake, "cell 0 2 3 1, gapleft 10, width 10:10:");
        page.add(browser.content(), "cell 0 3 3 1");
        return page;
    }

    @Override
    List<JComponent> extraMenuItems() {
        return List.of(highlight.menuItem());
    }

    @Override
    public void refresh() {
        run.refresh();
        cancel.refresh();
        String message = queries.answer().orElse(null) instanceof SessionQueries.Answer.Failure failure
                ? Printable.text(failure.message())
                : "";
        Widgets.setText(mistake, message);
        mistake.setVisible(!message.isEmpty());
        super.refresh();
    }

    @Override
    BackgroundWorker.Job<Rows> rows() {
        SessionQueries.Answer.Result result = result().orElse(null);
        if (result == null) {
            return browser.plain(() -> Rows.empty("Write a query, or choose one of the examples."));
        }
        boolean hidesValues = context.hidesValues().getAsBoolean();
        List<ShownColumn> columns = result.table().columns().stream()
                .map(column -> columnOf(column, result.rows(), hidesValues))
                .toList();
        String whenEmpty = "The query found no rows.";
        String note = (result.hasMore() ? "The first " : "")
                + Counts.text(result.rows().size(), "row") + ", in " + NumberText.briefDuration(result.micros()) + "."
                + (result.hasMore() ? " 'heapspy query' writes them all." : "");
        List<ResultNode> top = nodes.get();
        if (top.isEmpty()) {
            return browser.plain(
                    () -> Rows.of(columns, result.rows().size(), whenEmpty).withNote(note));
        }
        return browser.rows(
                context.objects().analysis().orElseThrow(),
                tree -> tree.rows(
                                top,
                                Stream.of(List.of(tree.name("")), columns, List.of(tree.value()))
                                        .flatMap(List::stream)
                                        .toList(),
                                whenEmpty)
                        .withNote(note));
    }

    private Optional<SessionQueries.Answer.Result> result() {
        return queries.answer()
                .filter(SessionQueries.Answer.Result.class::isInstance)
                .map(SessionQueries.Answer.Result.class::cast);
    }

    /** Child rows have negative ids, and are blank in the query's columns. */
    private static ShownColumn columnOf(Column<Object[], ?> column, List<Object[]> rows, boolean hidesValues) {
        IntFunction<@Nullable Object> cell = id -> id < 0 ? null : column.cell(rows.get(id));
        Unit unit = column.type().unit();
        if (hidesValues && column.holdsUserValues() && unit == Unit.NONE) {
            return ShownColumn.words(column.name(), id -> id < 0 ? "" : HIDDEN);
        }
        if (IntStream.range(0, rows.size())
                .mapToObj(cell)
                .allMatch(value -> value == null || value instanceof Number)) {
            return new ShownColumn.Numbers(
                    column.name(),
                    unit,
                    id -> cell.apply(id) instanceof Number number ? number.doubleValue() : Double.NaN,
                    cell);
        }
        return ShownColumn.words(column.name(), id -> CellText.of(cell.apply(id)));
    }

    /** A node for each result row. Empty if no row has the address of an object in the heap at the cursor. */
    private List<ResultNode> nodesOfResult() {
        SessionQueries.Answer.Result result = result().filter(found ->
                        found.objects().isPresent() && found.objects().equals(Inputs.read(context.objects()::snapshot)))
                .orElse(null);
        if (result == null) {
            return List.of();
        }
        ObjectGraph graph = result.objects().orElseThrow().graph();
        List<String> names = result.table().names();
        List<String> others = Inputs.peek(sources).stream()
                .filter(source -> source.run() != context.runData().analysed())
                .map(KeptSource::name)
                .toList();
        int source = names.indexOf(Queries.SOURCE);
        List<ResultNode> all = result.rows().stream()
                .map(row -> new ResultNode(IntStream.range(
                                0, source >= 0 && others.contains(String.valueOf(row[source])) ? 0 : row.length)
                        .mapToObj(at -> new ObjectNode(
                                names.get(at),
                                row[at] instanceof String text ? HeapSearch.objectAt(graph, text) : ObjectGraph.NONE))
                        .filter(node -> node.object() != ObjectGraph.NONE)
                        .toList()))
                .toList();
        return all.stream().allMatch(node -> node.objects().isEmpty()) ? List.of() : all;
    }

    private void highlight() {
        context.objects()
                .select(new ObjectSelection.Several.Found(nodes.get().stream()
                        .flatMap(row -> row.objects().stream())
                        .mapToInt(ObjectNode::object)
                        .collect(BitSet::new, BitSet::set, BitSet::or)));
        context.viewState().show(MainPicture.TILES);
    }

    private Completions completions() {
        return new Completions(
                context.runData().run(), cursor.frame(), context.objects().analysis());
    }

    private List<JComponent> examples() {
        return Stream.of(
                        context.objects().snapshot().map(Examples::ofObjects).orElse(List.of()),
                        context.runData().hasCollections() ? Examples.ofCollections() : List.<Examples.Example>of(),
                        Examples.ofFrames())
                .flatMap(List::stream)
                .<JComponent>map(example -> new UiAction(example.title(), () -> {
                            requireNonNull(editor).text.setText(example.sql());
                            run.perform();
                        })
                        .menuItem())
                .toList();
    }
}
