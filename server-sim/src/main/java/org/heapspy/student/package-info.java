/** The API for a student's collector. What is public here stays so in later releases. */
@NullMarked
package org.heapspy.student;

import org.jspecify.annotations.NullMarked;
