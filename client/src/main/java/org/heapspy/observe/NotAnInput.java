package org.heapspy.observe;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a variable field whose changes need no update. Where there are updates, any other must be a {@link Property}. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface NotAnInput {}
