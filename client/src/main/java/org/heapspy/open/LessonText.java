package org.heapspy.open;

import java.util.List;

/**
 * The title of a lesson, and a line on what to watch.
 *
 * @param about further words by which it can be found
 * @param atScale the same subject under a workload, or empty
 * @param file the lesson as it is written
 */
public record LessonText(String title, String whatToWatch, String about, List<SourceSpec> atScale, String file) {}
