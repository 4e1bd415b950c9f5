package org.heapspy.cli;

import org.heapspy.storage.IndexCache;
import picocli.CommandLine.Option;

/** The options for the indexes that are kept of heap dumps. Picocli calls each setter for each command, with its default if need be. */
final class CacheOptions {
    private boolean off;
    private long gigabytes = IndexCache.USUAL_GIGABYTES;

    @Option(
            names = "--no-cache",
            defaultValue = "false",
            description = "Keep no index of a heap dump, and use none that was kept.")
    void setOff(boolean value) {
        off = value;
        apply();
    }

    @Option(
            names = "--cache-size",
            paramLabel = "GB",
            defaultValue = "" + IndexCache.USUAL_GIGABYTES,
            description = "The most disk for kept indexes. Default: ${DEFAULT-VALUE}.")
    void setGigabytes(int value) {
        gigabytes = value;
        apply();
    }

    private void apply() {
        IndexCache.setUserBudget(off ? 0 : gigabytes << 30);
    }
}
