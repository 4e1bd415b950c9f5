package org.heapspy.javaheap.collections;

/** Where the instances of a collection class keep their entries: in themselves, or in another collection. */
sealed interface Layout permits Structure, View {}
