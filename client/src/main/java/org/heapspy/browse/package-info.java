/** The rows of the object browser, and what each opens into. It has no Swing. */
@NullMarked
package org.heapspy.browse;

import org.jspecify.annotations.NullMarked;
