package org.heapspy.cli;

import org.heapspy.storage.IndexCache;
import picocli.CommandLine.Option;

/**
 * The options for the cached indexes of heap dumps. Picocli calls every setter, using the default if the option is
 * absent.
 */
final class CacheOptions {
    private boolean off;
    private long gigabytes = IndexCache.USUAL_GIGABYTES;

    @Option(
            names = "--no-cache",
            defaultValue = "false",
            description = "Do not read or write cached indexes of heap dumps.")
    void setOff(boolean value) {
        off = value;
        apply();
    }

    @Option(
            names = "--cache-size",
            paramLabel = "GB",
            defaultValue = "" + IndexCache.USUAL_GIGABYTES,
            description = "The disk space limit for cached indexes. Default: ${DEFAULT-VALUE}.")
    void setGigabytes(int value) {
        gigabytes = value;
        apply();
    }

    private void apply() {
        IndexCache.setUserBudget(off ? 0 : gigabytes << 30);
    }
}
