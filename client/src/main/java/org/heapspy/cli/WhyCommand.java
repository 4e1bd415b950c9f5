package org.heapspy.cli;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntPredicate;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.holders.MergedPaths;
import org.heapspy.analysis.objects.ClassName;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ObjectReport;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Counts;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Strength;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.table.Type;
import org.heapspy.text.HolderText;
import org.heapspy.text.LivenessText;
import org.heapspy.text.NumberText;
import org.heapspy.text.ObjectText;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "why",
        description = {
            "Print the path from a GC root to an object, preferring strong references and long-lived roots.",
            "A running JVM is frozen while its heap is copied, and no collection is forced.",
            "A simulation that has no end is read for 100 safepoints, unless --at or --count is given."
        })
final class WhyCommand implements Callable<Integer> {
    /** More consecutive identical steps than this are a linked list, and only the last of them is printed. */
    private static final int MOST_LISTED_LINKS = 10;

    private static final int MOST_ROUTES = 8;

    private final Terminal terminal;

    @Mixin
    private final SourceArguments arguments = new SourceArguments();

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "CLASS|ADDRESS|NAME",
            description =
                    "The object, or the holder that a finding names. For a class, the paths of all its instances are merged. Default: where the most memory accumulates.")
    private String wanted = "";

    @Option(names = "--at", paramLabel = "N", description = "The safepoint. Default: the last.")
    private @Nullable Integer at;

    @Option(names = "--json", description = "Print the path as one JSON list, which is empty if there is none.")
    private boolean json;

    /** An object on a path. {@code via} is the root or field that leads to it. */
    private record Step(HeapAnalysis heap, int object, String via) {
        boolean isLike(Step other) {
            return via.equals(other.via) && className().equals(other.className());
        }

        String text() {
            String name = heap.snapshot().name(object);
            return ObjectText.withHiddenReferencesExplained(via) + " -> "
                    + (heap.snapshot().isClass(object) ? "class " : "") + (name.isEmpty() ? className() : name) + " at "
                    + address();
        }

        Map<String, String> fields() {
            Map<String, String> fields = new LinkedHashMap<>();
            fields.put("address", address());
            fields.put("class", className());
            fields.put("via", via);
            if (!heap.snapshot().name(object).isEmpty()) {
                fields.put("name", heap.snapshot().name(object));
            }
            if (heap.paths().strength(object) != Strength.STRONG) {
                fields.put("strength", Type.wordFor(heap.paths().strength(object)));
            }
            return fields;
        }

        private String className() {
            return ObjectText.classOf(heap.snapshot(), object);
        }

        private String address() {
            return ObjectText.address(heap.graph().address(object));
        }
    }

    WhyCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws SourceException, IOException {
        Source source = arguments.openForObjects(arguments.spec());
        AnalysedRun run = AnalysedRun.streamed();
        try {
            new SourceRunner(source, arguments.countThrough(at, source), terminal, true, run).readAll();
        } catch (SourceException e) {
            // Print the path even if the source failed, since that is when a scenario's author needs it.
            if (run.lastFrameWithObjects().isPresent()) {
                print(arguments.objectsOf(run, null));
            }
            throw e;
        }
        print(arguments.objectsOf(run, at));
        return 0;
    }

    private void print(HeapAnalysis analysis) throws SourceException, IOException {
        ObjectGraph graph = analysis.graph();
        IntPredicate ofClass = wanted.isEmpty()
                ? object -> false
                : ClassTotals.named(graph, new ClassName(wanted).in(graph).orElse(wanted));
        MergedPaths merged = MergedPaths.of(analysis, ofClass);
        int object = merged.instances() == 0
                ? find(analysis)
                : analysis.dominators()
                        .largest(
                                merged.routes().stream()
                                        .findFirst()
                                        .map(MergedPaths.Route::members)
                                        .orElse(ofClass),
                                1)[0];
        if (!json && merged.instances() > 1) {
            print(merged);
        }
        ShortestPaths.Path path = analysis.paths().to(object).orElse(null);
        List<Step> steps = path == null
                ? List.of()
                : IntStream.range(0, path.steps().size())
                        .mapToObj(step -> new Step(
                                analysis,
                                path.steps().get(step).object(),
                                ObjectText.via(analysis.snapshot(), path, step)))
                        .toList();
        if (json) {
            terminal.printJson(steps.stream().map(Step::fields).toList());
        } else if (steps.isEmpty()) {
            terminal.print(LivenessText.why(ObjectReport.of(analysis, object)));
        } else {
            printSteps(steps);
            Strength strength = analysis.paths().strength(object);
            if (strength != Strength.STRONG) {
                terminal.print("It " + LivenessText.state(strength) + ". " + LivenessText.outlook(strength));
            }
            terminal.print("It retains "
                    + LivenessText.retained(analysis, analysis.dominators().retainedBytes(object)) + ".");
            if (analysis.snapshot() instanceof JavaHeap) {
                printHolder(Holders.of(analysis), object);
            }
        }
    }

    private void printSteps(List<Step> steps) throws IOException {
        for (int next = 0; next < steps.size(); next++) {
            Step step = steps.get(next);
            int links = (int) steps.subList(next, steps.size()).stream()
                    .takeWhile(step::isLike)
                    .count();
            if (links > MOST_LISTED_LINKS) {
                terminal.print(Printable.line("… " + Counts.text(links - 1L) + " × " + step.via));
                next += links - 1;
            }
            terminal.print(Printable.line(steps.get(next).text()));
        }
    }

    /**
     * The printed path shows only one place that holds the object, and its retained size omits what several places
     * share.
     */
    private void printHolder(Holders holders, int object) throws IOException {
        Holder holder = holders.named(wanted)
                .findFirst()
                .or(() -> holders.of(object).filter(Holder::isShared))
                .orElse(null);
        if (holder != null) {
            terminal.print("\nHolder: " + HolderText.of(holder, 0) + ".");
            if (holder.isShared()) {
                terminal.print("To free them, remove them from each place: " + HolderText.paths(holders.pathsOf(holder))
                        + ".");
            }
        }
    }

    private void print(MergedPaths merged) throws IOException {
        LongFunction<String> share = count ->
                "%7s %11s  ".formatted(NumberText.percent((double) count / merged.instances()), Counts.text(count));
        terminal.print(Counts.text(merged.instances(), "instance") + " of " + Printable.line(wanted) + ":");
        for (MergedPaths.Route route :
                merged.routes().stream().limit(MOST_ROUTES).toList()) {
            terminal.print(share.apply(route.instances()) + HolderText.of(route));
        }
        if (merged.onRarerRoutes(MOST_ROUTES) > 0) {
            terminal.print(share.apply(merged.onRarerRoutes(MOST_ROUTES)) + "on rarer paths");
        }
        if (merged.pathless() > 0) {
            terminal.print(share.apply(merged.pathless()) + "with no path");
        }
        terminal.print(
                merged.routes().isEmpty() ? "" : "\nOf the instances on the first path, this one retains the most:");
    }

    private int find(HeapAnalysis analysis) throws SourceException {
        ObjectGraph graph = analysis.graph();
        IntStream found;
        if (wanted.isEmpty()) {
            return analysis.dominators()
                    .accumulationPoint()
                    .orElseThrow(() -> new SourceException("No root points to an object in this heap."));
        } else if (wanted.matches("0[xX]\\p{XDigit}{1,16}")) {
            found = IntStream.of(graph.at(Long.parseUnsignedLong(wanted.substring(2), 16)))
                    .filter(object -> object != ObjectGraph.NONE);
        } else {
            found = IntStream.range(0, graph.size())
                    .filter(object -> (analysis.snapshot().name(object).equals(wanted)
                                    || (analysis.snapshot().followsObjects()
                                            && Long.toString(analysis.snapshot().number(object))
                                                    .equals(wanted)))
                            && !analysis.snapshot().isOldCopy(object));
        }
        return found.boxed()
                .findFirst()
                .or(() -> Holders.of(analysis).named(wanted).map(Holder::object).findFirst())
                .orElseThrow(() -> new SourceException("No object in this heap has the name, the class or the address "
                        + wanted + ". 'heapspy export --table objects' lists them."));
    }
}
