package org.heapspy.sim;

import static org.assertj.core.api.Assertions.assertThat;

import org.heapspy.model.GcCollection;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;

class RegionalTest {
    @Test
    void markingLeadsToMixedCollectionsAndLargeBuffersAreHumongous() throws SourceException {
        Collected run = Collected.first(
                400, new SimSource(SimSettings.parse("sim:regional,heap=256k,tenure=1,step=collection"), false));

        assertThat(run.reports(GcCollection.class))
                .extracting(GcCollection::scope)
                .containsSubsequence(GcCollection.Scope.YOUNG, GcCollection.Scope.MAJOR, GcCollection.Scope.MIXED)
                .doesNotContain(GcCollection.Scope.FULL);
        assertThat(run.reports(GcCollection.class))
                .anyMatch(collection ->
                        collection.pool(GcCollection.Pool.LARGE_OBJECTS).after() > 0);
        assertThat(run.run.traits().openingView().stream()).isEqualTo("Type");
    }

    @Test
    void aLeakMakesEvacuationFailAndThenAFullCollection() throws SourceException {
        Collected run = Collected.from(
                new SimSource(SimSettings.parse("sim:regional,heap=64k,workload=leak,step=collection"), false));

        assertThat(run.reports(GcCollection.class))
                .anyMatch(collection -> collection.failures().contains(GcCollection.Failure.EVACUATION))
                .anyMatch(collection -> collection.scope() == GcCollection.Scope.FULL);
        assertThat(run.run.nameOf(run.last())).isEqualTo("Out of memory");
    }
}
