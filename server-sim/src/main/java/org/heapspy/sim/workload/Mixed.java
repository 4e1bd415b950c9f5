package org.heapspy.sim.workload;

import java.util.Random;

/**
 * Most objects die young, some last as long as a session, and a few stay in a cache whose entries exchange references.
 */
final class Mixed implements Workload {
    private static final int NOTHING = 4;
    private static final int STRUCTURES_PER_BUFFER = 12;

    private final StructureBuilder builder;
    private final Mutator mutator;
    private final Random random;
    private final int sessions;

    Mixed(StructureBuilder builder) {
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
            builder.allocateGarbage(builder.structureBytes());
        } else if (dice < 72) {
            builder.list(StructureBuilder.FIRST_FREE_ROOT + random.nextInt(sessions), builder.structureBytes());
        } else if (dice < 74) {
            int buffer = random.nextInt(1 + builder.structures() / STRUCTURES_PER_BUFFER);
            int large = builder.geometry.large();
            builder.buffer(
                    StructureBuilder.FIRST_FREE_ROOT + builder.structures() + buffer, large + random.nextInt(large));
        } else if (dice < 77 || mutator.isNull(entry)) {
            builder.list(entry, builder.structureBytes());
        } else if (dice < 88) {
            builder.node(StructureBuilder.TEMPORARY);
            mutator.store(entry, StructureBuilder.SIDE, StructureBuilder.TEMPORARY);
        } else {
            handOver(entry, anyEntry());
        }
        mutator.clear(StructureBuilder.TEMPORARY);
    }

    /** Moves a reference from one object to another, which can hide it from a running trace. */
    private void handOver(int giver, int taker) {
        if (!mutator.isNull(taker)) {
            mutator.load(StructureBuilder.TEMPORARY, giver, StructureBuilder.SIDE);
            mutator.store(giver, StructureBuilder.SIDE, NOTHING);
            mutator.store(taker, StructureBuilder.SIDE, StructureBuilder.TEMPORARY);
        }
    }

    private int anyEntry() {
        return StructureBuilder.FIRST_FREE_ROOT + sessions + random.nextInt(builder.structures() - sessions);
    }
}
