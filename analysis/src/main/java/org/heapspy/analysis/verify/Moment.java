package org.heapspy.analysis.verify;

import org.heapspy.model.RuntimeHeap;

/** A heap whose objects have their identities, at a safepoint. */
record Moment(long safepoint, RuntimeHeap heap) {}
