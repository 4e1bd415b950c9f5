package org.heapspy.hotspot.memory;

/** The values of a JVM's {@code -XX} flags. One that the JVM does not have is off. */
public interface VmFlags {
    boolean isOn(String flag);

    /** For a flag of 32 bits whose default is 0. */
    boolean isNonZero(String flag);
}
