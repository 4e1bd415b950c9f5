package org.heapspy.open;

/** The title of a lesson, and a line on what to watch. */
public record LessonText(String title, String whatToWatch) {}
