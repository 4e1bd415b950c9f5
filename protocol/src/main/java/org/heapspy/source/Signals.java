package org.heapspy.source;

import java.io.IOException;
import java.lang.reflect.Proxy;

/** POSIX signals, through {@code sun.misc.Signal}. It is reached by reflection, since the compiler warns of any other use. */
final class Signals {
    private Signals() {}

    /** Installs a handler, unless the system lacks the signal or this process was started with it ignored. */
    static void handle(String name, Runnable action) {
        try {
            Class<?> type = handlerType();
            Object handler = Proxy.newProxyInstance(
                    Signals.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                        action.run();
                        return null;
                    });
            Object ignoring = type.getField("SIG_IGN").get(null);
            if (ignoring.equals(setHandler(name, handler))) {
                setHandler(name, ignoring);
            }
        } catch (ReflectiveOperationException noSuchSignal) {
            // A signal that the system lacks never arrives, so it needs no handler.
        }
    }

    /**
     * Restores the default action, and sends this process the signal. It runs {@code kill}, because Java raises only
     * signals that have a handler.
     */
    static void raiseUnhandled(String name) {
        try {
            setHandler(name, handlerType().getField("SIG_DFL").get(null));
            new ProcessBuilder(
                            "sh",
                            "-c",
                            "kill -" + name + " " + ProcessHandle.current().pid())
                    .start()
                    .onExit()
                    .join();
        } catch (ReflectiveOperationException | IOException e) {
            throw new IllegalStateException("cannot raise SIG" + name, e);
        }
    }

    private static Object setHandler(String name, Object handler) throws ReflectiveOperationException {
        Class<?> signal = Class.forName("sun.misc.Signal");
        return signal.getMethod("handle", signal, handlerType())
                .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
    }

    private static Class<?> handlerType() throws ClassNotFoundException {
        return Class.forName("sun.misc.SignalHandler");
    }
}
