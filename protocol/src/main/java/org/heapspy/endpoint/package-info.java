/** The server's end of a GCspy connection, shared by the server API and the relays. Not a supported API. */
@NullMarked
package org.heapspy.endpoint;

import org.jspecify.annotations.NullMarked;
