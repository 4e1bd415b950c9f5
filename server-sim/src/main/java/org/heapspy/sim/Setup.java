package org.heapspy.sim;

import java.nio.file.Path;
import java.util.stream.Collectors;
import org.heapspy.model.FieldKind;
import org.heapspy.model.Root;
import org.heapspy.sim.collector.Barrier;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.sim.heap.Names;
import org.heapspy.sim.homework.StudentProgram;
import org.heapspy.sim.script.Script;
import org.heapspy.sim.script.ScriptException;
import org.heapspy.sim.script.Statement;
import org.heapspy.source.SourceException;
import org.jspecify.annotations.Nullable;

/** Settings, with the files that they name read and compiled. */
record Setup(
        SimSettings settings,
        @Nullable Script script,
        @Nullable StudentProgram student) {
    static Setup load(SimSettings settings) throws SourceException {
        Path file = settings.collectorFile();
        return load(settings, file == null ? null : compile(file));
    }

    static StudentProgram compile(Path file) throws SourceException {
        return StudentProgram.compile(file, Scenario.readText(file));
    }

    static Setup load(SimSettings settings, @Nullable StudentProgram student) throws SourceException {
        Scenario scenario = settings.scenario();
        if (scenario == null) {
            return new Setup(settings, null, student);
        }
        try {
            Script script = Script.parse(scenario.read());
            requireSupport(settings.collector(), script);
            return new Setup(settings.withRoomFor(script.allocatedBytes()), script, student);
        } catch (ScriptException e) {
            throw e.in(scenario.name());
        } catch (IllegalArgumentException e) {
            throw new SourceException(
                    e.getMessage() + " The heap was sized to fit " + scenario.name()
                            + ". To choose another size, set heap=SIZE.",
                    e);
        }
    }

    static void requireSupport(CollectorKind collector, Script script) throws ScriptException {
        for (Script.Line line : script.lines()) {
            Statement statement = line.statement();
            if (!collector.canPin()
                    && statement instanceof Statement.SetRoot store
                    && script.roots().get(store.root()).kind() == Root.Kind.POSSIBLE_VARIABLE) {
                throw new ScriptException(
                        line.number(),
                        "This collector cannot pin an object, which a conservative root (maybe) requires. These can: "
                                + CollectorKind.builtIn().stream()
                                        .filter(CollectorKind::canPin)
                                        .map(SimSettings::nameOf)
                                        .collect(Collectors.joining(", "))
                                + ".");
            } else if (collector == CollectorKind.STUDENT && isWeak(statement, script)) {
                throw new ScriptException(
                        line.number(),
                        "A student's collector does not support weak references, ephemerons or finalizers.");
            }
        }
    }

    private static boolean isWeak(Statement statement, Script script) {
        return statement instanceof Statement.Finalize
                || statement instanceof Statement.SetEphemeron
                || (statement instanceof Statement.SetField store
                        && script.objects()
                                        .get(store.object() - 1)
                                        .fields()
                                        .get(store.slot())
                                        .kind()
                                == FieldKind.WEAK);
    }

    Names names() {
        return script == null ? Names.ofWorkload() : script.names();
    }

    /** Whether live objects can be lost: with a script, a student's collector or a disabled barrier. */
    boolean canLoseObjects() {
        return script != null || student != null || settings.tuning().barrier() == Barrier.OFF;
    }
}
