/** The picture of objects and arrows. */
@NullMarked
package org.heapspy.window.objects;

import org.jspecify.annotations.NullMarked;
