/** The client's end of a GCspy connection, which takes care never to harm the server. */
@NullMarked
package org.heapspy.connection;

import org.jspecify.annotations.NullMarked;
