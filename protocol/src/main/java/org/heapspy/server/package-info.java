/** The API with which a collector written in Java publishes its heap. Start at {@link org.heapspy.server.ServerInterpreter}. */
@NullMarked
package org.heapspy.server;

import org.jspecify.annotations.NullMarked;
