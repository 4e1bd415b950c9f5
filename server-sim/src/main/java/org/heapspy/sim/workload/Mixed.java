package org.heapspy.sim.workload;

import java.util.Random;

/** Most objects die young, some last as long as a session, and a few sit in a cache that now and then gains a young one. */
final class Mixed implements Workload {
    private static final int TEMPORARY = 2;
    private static final int SESSIONS = 32;
    private static final int CACHE_ENTRIES = 64;
    private static final int FIRST_SESSION = Builder.FIRST_FREE_ROOT;
    private static final int FIRST_ENTRY = FIRST_SESSION + SESSIONS;

    private final Mutator mutator;
    private final Random random;
    private final Builder builder;
    private final long structureBytes;

    Mixed(Mutator mutator, Random random, long heapBytes) {
        this.mutator = mutator;
        this.random = random;
        builder = new Builder(mutator, random, heapBytes);
        structureBytes = heapBytes / 700;
    }

    @Override
    public void advance() {
        int dice = random.nextInt(100);
        int entry = FIRST_ENTRY + random.nextInt(CACHE_ENTRIES);
        if (dice < 60) {
            builder.list(TEMPORARY, builder.about(structureBytes));
        } else if (dice < 80) {
            builder.list(FIRST_SESSION + random.nextInt(SESSIONS), builder.about(structureBytes));
        } else if (dice < 83 || mutator.isNull(entry)) {
            builder.list(entry, builder.about(structureBytes));
        } else {
            builder.node(TEMPORARY);
            mutator.store(entry, Builder.SIDE, TEMPORARY);
        }
        mutator.clear(TEMPORARY);
    }
}
