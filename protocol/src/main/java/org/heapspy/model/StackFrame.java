package org.heapspy.model;

/**
 * One call on a thread's stack.
 *
 * @param file empty if it is not known
 * @param line {@link Readings#UNKNOWN} in a native method, and in a class with no line numbers
 */
public record StackFrame(String className, String method, String file, long line) {}
