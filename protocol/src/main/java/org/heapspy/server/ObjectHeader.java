package org.heapspy.server;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** Asks the running JVM how it lays out objects. */
final class ObjectHeader {
    private ObjectHeader() {}

    static int bytes() {
        if ("32".equals(System.getProperty("sun.arch.data.model")) || flag("UseCompactObjectHeaders", false)) {
            return 8;
        }
        return flag("UseCompressedClassPointers", true) ? 12 : 16;
    }

    private static boolean flag(String name, boolean whereAbsent) {
        try {
            var vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            return vm == null
                    ? whereAbsent
                    : Boolean.parseBoolean(vm.getVMOption(name).getValue());
        } catch (IllegalArgumentException noSuchFlag) {
            return whereAbsent;
        }
    }
}
