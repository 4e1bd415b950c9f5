/** Values whose reads are recorded, so that a polled view knows when it is out of date without listing its inputs. */
@NullMarked
package org.heapspy.observe;

import org.jspecify.annotations.NullMarked;
