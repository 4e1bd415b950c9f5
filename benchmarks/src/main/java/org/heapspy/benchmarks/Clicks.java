package org.heapspy.benchmarks;

import java.awt.Component;
import java.awt.Container;
import java.awt.EventQueue;
import java.awt.Window;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import org.heapspy.cli.Main;

/** Times clicks and queries in the real window, on a dump of {@link OrderBook}, until each answer is displayed. Needs a display. */
public final class Clicks {
    private static final int CLICKS_A_TAB = 40;
    private static final int DEEPEST = 4;
    private static final long PATIENCE_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final String ORDERS = '"' + OrderBook.Order.class.getName() + '"';
    private static final List<String> QUERIES = List.of(
            "select customer, count(*) from " + ORDERS + " group by 1 order by 2 desc limit 100",
            "select status, count(*) from " + ORDERS + " group by 1",
            "select address from " + ORDERS + " where customer = 'customer 7'",
            "select customer, sum(retainedBytes) from " + ORDERS + " group by 1 order by 2 desc limit 10");

    private Clicks() {}

    public static void main(String[] args) throws Exception {
        try (var launcher = new Launcher()) {
            Path dump = launcher.folder().resolve("orders.hprof");
            Workloads.program(OrderBook.class).run(launcher, List.of(dump));
            for (int round = 0; round < 3; round++) {
                long start = System.nanoTime();
                launcher.json("query", dump.toString(), "--format", "jsonl", "--sql", QUERIES.get(0));
                System.out.printf(
                        "heapspy query, %s: %.2f s%n",
                        round == 0 ? "with no index" : "indexed", (System.nanoTime() - start) / 1e9);
            }
            System.setProperty("java.util.prefs.userRoot", launcher.folder().toString());
            new Thread(() -> Main.main(new String[] {dump.toString(), "--no-cache"})).start();
            millisUntil(
                    () -> {},
                    () -> showing("Tabs", JTabbedPane.class)
                            .filter(tabs -> tabs.indexOfTab("Waste") >= 0)
                            .isPresent());
            // The Waste tab is filled last, so all work on the heap is done once it has rows.
            show("Waste");
            for (String tab : List.of("Holders", "Classes", "Threads", "Objects", "Waste")) {
                clickThrough(tab);
            }
            query();
        } catch (TimeoutException e) {
            e.printStackTrace();
            System.exit(1);
        }
        System.exit(0);
    }

    /** Goes down the table, and opens each row that can be opened. */
    private static void clickThrough(String tab) throws Exception {
        JTable table = show(tab);
        var random = new Random(1);
        List<Double> opening = new ArrayList<>();
        List<Double> selecting = new ArrayList<>();
        for (int click = 0, top = 0; click < CLICKS_A_TAB; click++) {
            int row = Math.min(onSwing(table::getRowCount) - 1, top);
            String name = onSwing(() -> String.valueOf(table.getValueAt(row, 0)));
            boolean hasAddress = name.startsWith("0x");
            double selected = millisUntil(
                    () -> table.setRowSelectionInterval(row, row),
                    () -> !hasAddress || inspected().equals(name));
            if (hasAddress) {
                selecting.add(selected);
            }
            int rows = onSwing(table::getRowCount);
            if (onSwing(() -> canOpen(table, row))) {
                opening.add(millisUntil(
                        () -> table.getActionMap().get("ENTER").actionPerformed(null),
                        () -> table.getRowCount() != rows));
            }
            top += click % DEEPEST == DEEPEST - 1 ? 1 + random.nextInt(40) : 1;
        }
        System.out.printf(
                "%s: opening a row %s; selecting an object %s%n", tab, summaryOf(opening), summaryOf(selecting));
    }

    private static boolean canOpen(JTable table, int row) {
        return "closed"
                .equals(table.prepareRenderer(table.getCellRenderer(row, 0), row, 0)
                        .getAccessibleContext()
                        .getAccessibleDescription());
    }

    private static void query() throws Exception {
        onSwing(() -> select("Query"));
        millisUntil(() -> {}, () -> showing("SQL", JTextArea.class).isPresent());
        // Wait about as long as a user would take to type the first word.
        Thread.sleep(1000);
        Supplier<String> note = () ->
                showing("Note on the query", JLabel.class).map(JLabel::getText).orElse("");
        for (String sql : QUERIES) {
            String before = onSwing(note::get);
            millisUntil(
                    () -> showing("SQL", JTextArea.class).orElseThrow().setText(sql),
                    () -> showing("Run query", JButton.class).orElseThrow().isEnabled());
            System.out.printf(
                    "%.0f ms: %s%n",
                    millisUntil(
                            () -> showing("Run query", JButton.class)
                                    .orElseThrow()
                                    .doClick(0),
                            () -> !note.get().equals(before)),
                    sql);
        }
    }

    private static String inspected() {
        return showing("Object: Address", JLabel.class).map(JLabel::getText).orElse("");
    }

    private static String summaryOf(List<Double> millis) {
        List<Double> sorted = millis.stream().sorted().toList();
        return sorted.isEmpty()
                ? "was not tried"
                : "takes %.0f ms at the median and %.0f at most, of %d"
                        .formatted(sorted.get(sorted.size() / 2), sorted.get(sorted.size() - 1), sorted.size());
    }

    private static JTabbedPane select(String tab) {
        JTabbedPane tabs = showing("Tabs", JTabbedPane.class).orElseThrow();
        tabs.setSelectedIndex(tabs.indexOfTab(tab));
        return tabs;
    }

    private static JTable show(String tab) throws Exception {
        Supplier<Optional<JTable>> table = () -> showing("Table of " + tab.toLowerCase(Locale.ROOT), JTable.class)
                .filter(found -> found.getRowCount() > 0 && canOpen(found, 0));
        System.out.printf(
                "%s: %.0f ms to show%n",
                tab, millisUntil(() -> select(tab), () -> table.get().isPresent()));
        return onSwing(table::get).orElseThrow();
    }

    private static double millisUntil(Runnable action, Callable<Boolean> answered) throws Exception {
        long start = System.nanoTime();
        EventQueue.invokeAndWait(action);
        while (!onSwing(answered)) {
            if (System.nanoTime() - start > PATIENCE_NANOS) {
                throw new TimeoutException("The window does not answer");
            }
            Thread.sleep(2);
        }
        return (System.nanoTime() - start) / 1e6;
    }

    private static <T> T onSwing(Callable<T> question) throws InterruptedException, ExecutionException {
        var answer = new FutureTask<>(question);
        EventQueue.invokeLater(answer);
        return answer.get();
    }

    private static <C extends Component> Optional<C> showing(String name, Class<C> type) {
        return Stream.of(Window.getWindows())
                .flatMap(Clicks::within)
                .filter(part -> type.isInstance(part) && name.equals(part.getName()))
                .map(type::cast)
                .findFirst();
    }

    private static Stream<Component> within(Component part) {
        return part.isShowing()
                ? Stream.concat(
                        Stream.of(part),
                        part instanceof Container all
                                ? Stream.of(all.getComponents()).flatMap(Clicks::within)
                                : Stream.empty())
                : Stream.empty();
    }
}
