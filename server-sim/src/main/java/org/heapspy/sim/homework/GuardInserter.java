package org.heapspy.sim.homework;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.Nullable;

/**
 * Instruments a student's source, since Java cannot stop a thread from outside. Each loop iteration and method call
 * first calls a guard, which can throw. Calls to exit are guarded too, because they would end heapspy.
 */
final class GuardInserter extends TreeScanner<@Nullable Void, @Nullable Void> {
    static final String CLASS = "Guard";
    static final String QUALIFIED = "heapspyguard." + CLASS;
    static final String SOURCE = """
        package heapspyguard;
        public final class Guard {
            public static Runnable iteration = () -> {};
            public static Runnable exit = () -> {};
            public static int exiting(int status) {
                exit.run();
                return status;
            }
        }
        """;

    private static final Pattern EXIT = Pattern.compile("(?s)(?:.*\\W)?(exit|halt)");
    private static final String COUNT_ITERATION = QUALIFIED + ".iteration.run();";

    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    private final NavigableMap<Integer, String> insertions = new TreeMap<>();

    private GuardInserter(CompilationUnitTree unit, SourcePositions positions) {
        this.unit = unit;
        this.positions = positions;
    }

    /** Returns the instrumented source, with line numbers unchanged. */
    static String insertInto(String source, JavaCompiler compiler, JavaFileObject file) throws IOException {
        var task = (JavacTask)
                compiler.getTask(Writer.nullWriter(), null, null, List.of("-proc:none"), null, List.of(file));
        var guard = new GuardInserter(
                task.parse().iterator().next(), Trees.instance(task).getSourcePositions());
        guard.scan(guard.unit, null);
        var guarded = new StringBuilder(source);
        guard.insertions.descendingMap().forEach(guarded::insert);
        return guarded.toString();
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void nothing) {
        if (tree instanceof WhileLoopTree loop) {
            wrap(loop.getStatement());
        } else if (tree instanceof DoWhileLoopTree loop) {
            wrap(loop.getStatement());
        } else if (tree instanceof ForLoopTree loop) {
            wrap(loop.getStatement());
        } else if (tree instanceof EnhancedForLoopTree loop) {
            wrap(loop.getStatement());
        } else if (tree instanceof MethodTree method && method.getBody() != null && method.getReturnType() != null) {
            insert(positions.getStartPosition(unit, method.getBody()) + 1, COUNT_ITERATION);
        } else if (tree instanceof MethodInvocationTree call
                && call.getArguments().size() == 1
                && namesExit(call.getMethodSelect())) {
            Tree status = call.getArguments().get(0);
            insert(positions.getStartPosition(unit, status), QUALIFIED + ".exiting(");
            insert(positions.getEndPosition(unit, status), ")");
        } else if (tree instanceof MemberReferenceTree reference && namesExit(reference)) {
            insert(positions.getStartPosition(unit, reference), QUALIFIED + "::exiting /*");
            insert(positions.getEndPosition(unit, reference), "*/");
        }
        return super.scan(tree, null);
    }

    /** Types are not known yet, so any method of that name counts, unless the student has declared one. */
    private boolean namesExit(Tree method) {
        Matcher name = EXIT.matcher(method.toString());
        return name.matches()
                && !Pattern.compile("(?:void|boolean|int|long) " + name.group(1) + "\\(")
                        .matcher(unit.toString())
                        .find();
    }

    private void wrap(StatementTree body) {
        insert(positions.getStartPosition(unit, body), "{" + COUNT_ITERATION);
        insert(positions.getEndPosition(unit, body), "}");
    }

    private void insert(long at, String text) {
        insertions.merge((int) at, text, String::concat);
    }
}
