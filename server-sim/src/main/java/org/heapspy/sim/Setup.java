package org.heapspy.sim;

import java.nio.file.Path;
import org.heapspy.sim.collector.Barrier;
import org.heapspy.sim.heap.Names;
import org.heapspy.sim.homework.StudentProgram;
import org.heapspy.sim.script.Script;
import org.heapspy.sim.script.ScriptException;
import org.heapspy.source.SourceException;
import org.jspecify.annotations.Nullable;

/** Settings, with the files that they name read and compiled. */
record Setup(
        SimSettings settings,
        @Nullable Script script,
        @Nullable StudentProgram student) {
    static Setup load(SimSettings settings) throws SourceException {
        Scenario scenario = settings.scenario();
        Path file = settings.collectorFile();
        StudentProgram student = file == null ? null : StudentProgram.compile(file, Scenario.readText(file));
        if (scenario == null) {
            return new Setup(settings, null, student);
        }
        try {
            Script script = Script.parse(scenario.read());
            return new Setup(settings.withRoomFor(script.allocatedBytes()), script, student);
        } catch (ScriptException e) {
            throw e.in(scenario.name());
        }
    }

    Names names() {
        return script == null ? Names.ofWorkload() : Names.ofScript(script.objects(), script.roots());
    }

    /** Whether the collector can go wrong, or be misled. */
    boolean canLoseObjects() {
        return script != null || student != null || settings.tuning().barrier() == Barrier.OFF;
    }
}
