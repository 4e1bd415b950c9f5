package org.heapspy.javaheap.collections;

/** How the instances of one class keep their entries: themselves, or in another collection. */
sealed interface Layout permits Structure, View {}
