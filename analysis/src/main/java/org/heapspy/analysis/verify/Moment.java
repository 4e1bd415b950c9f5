package org.heapspy.analysis.verify;

import org.heapspy.model.CollectionStage;
import org.heapspy.model.RuntimeHeap;

/** A heap whose objects have their identities, at a safepoint. */
record Moment(long safepoint, CollectionStage stage, RuntimeHeap heap) {}
