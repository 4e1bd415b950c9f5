import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Leaves dead objects of unloaded classes among live ones in G1's old regions. It needs -XX:+ExplicitGCInvokesConcurrent. */
public class Unloading {
    static final List<Object> KEPT = new ArrayList<>();

    public static class Guest {
        long first = 1;
        long second = 1;
    }

    static class Host {
        final byte[] room = new byte[2000];
        Object guest;
    }

    static class Loader extends ClassLoader {
        Class<?> define(byte[] code) {
            return defineClass("Unloading$Guest", code, 0, code.length);
        }
    }

    public static void main(String[] args) throws Exception {
        fill();
        System.gc();
        System.gc();
        KEPT.forEach(host -> ((Host) host).guest = null);
        System.gc();
        System.gc();
        System.out.println("ready");
        System.in.read();
    }

    private static void fill() throws Exception {
        byte[] code;
        try (InputStream in = Unloading.class.getResourceAsStream("Unloading$Guest.class")) {
            code = in.readAllBytes();
        }
        for (int count = 0; count < 3000; count++) {
            Host host = new Host();
            host.guest = new Loader().define(code).getConstructor().newInstance();
            KEPT.add(host);
        }
    }
}
