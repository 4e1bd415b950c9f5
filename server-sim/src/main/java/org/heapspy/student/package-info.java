/** The API for a student's collector. Its public members stay available in later releases. */
@NullMarked
package org.heapspy.student;

import org.jspecify.annotations.NullMarked;
