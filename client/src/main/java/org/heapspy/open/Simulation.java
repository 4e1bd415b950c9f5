package org.heapspy.open;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.heapspy.observe.Inputs;
import org.heapspy.sim.SimSettings;
import org.heapspy.sim.SimSource;
import org.heapspy.sim.StepSize;
import org.heapspy.source.Source;

/** A running simulation, as far as the window controls it. */
public final class Simulation {
    /** The names of the distances between safepoints. The methods here take and give positions in this list. */
    public static final List<String> STEP_SIZES =
            Arrays.stream(StepSize.values()).map(SimSettings::nameOf).toList();

    private final SimSource source;

    private Simulation(SimSource source) {
        this.source = source;
    }

    public static Optional<Simulation> of(Source source) {
        return source instanceof SimSource simulator ? Optional.of(new Simulation(simulator)) : Optional.empty();
    }

    public int stepSize() {
        return Inputs.read(() -> source.stepSize().ordinal());
    }

    public void setStepSize(int position) {
        source.stepBy(StepSize.values()[position]);
    }
}
