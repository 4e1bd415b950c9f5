package org.heapspy.sim.workload;

import java.util.Random;

/** Most objects die young, some last as long as a session, and a few sit in a cache whose entries gain and swap parts. */
final class Mixed implements Workload {
    private static final int NOTHING = 4;
    private static final int STRUCTURES_PER_BUFFER = 12;

    private final Builder builder;
    private final Mutator mutator;
    private final Random random;
    private final int sessions;

    Mixed(Builder builder) {
        this.builder = builder;
        mutator = builder.mutator;
        random = builder.random;
        sessions = builder.structures() / 3;
    }

    @Override
    public void advance() {
        int dice = random.nextInt(100);
        int entry = anyEntry();
        if (dice < 52) {
            builder.litter(builder.structureBytes());
        } else if (dice < 72) {
            builder.list(Builder.FIRST_FREE_ROOT + random.nextInt(sessions), builder.structureBytes());
        } else if (dice < 74) {
            int buffer = random.nextInt(1 + builder.structures() / STRUCTURES_PER_BUFFER);
            int large = builder.grain.large();
            builder.buffer(Builder.FIRST_FREE_ROOT + builder.structures() + buffer, large + random.nextInt(large));
        } else if (dice < 77 || mutator.isNull(entry)) {
            builder.list(entry, builder.structureBytes());
        } else if (dice < 88) {
            builder.node(Builder.TEMPORARY);
            mutator.store(entry, Builder.SIDE, Builder.TEMPORARY);
        } else {
            handOver(entry, anyEntry());
        }
        mutator.clear(Builder.TEMPORARY);
    }

    /** Moving a reference from one object to another is what can hide it from a trace that is under way. */
    private void handOver(int giver, int taker) {
        if (!mutator.isNull(taker)) {
            mutator.load(Builder.TEMPORARY, giver, Builder.SIDE);
            mutator.store(giver, Builder.SIDE, NOTHING);
            mutator.store(taker, Builder.SIDE, Builder.TEMPORARY);
        }
    }

    private int anyEntry() {
        return Builder.FIRST_FREE_ROOT + sessions + random.nextInt(builder.structures() - sessions);
    }
}
