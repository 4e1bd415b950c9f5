package org.heapspy.sim;

import static org.assertj.core.api.Assertions.assertThat;

import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.sim.script.ScriptException;
import org.heapspy.source.SourceException;

/** Lets the damage tests run scenarios and read lessons with no file and no socket. */
public final class ScriptProbe {
    private ScriptProbe() {}

    public static void run(String script, CollectorKind collector) throws SourceException {
        var settings = SimSettings.parse(
                SimSettings.PREFIX + SimSettings.nameOf(collector), new Scenario("input", null, script, false));
        var simulation = new Simulation(
                Setup.load(settings),
                () -> StepSize.OBJECT,
                (event, caption) -> assertThat(caption.get()).isNotNull());
        simulation.run(() -> true);
    }

    public static Lesson lesson(String text) throws ScriptException {
        return new LessonParser("input").parse(text);
    }
}
