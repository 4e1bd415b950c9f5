import java.util.*;
import java.lang.ref.*;
public class Deaths {
    static final List<Object> KEPT = new ArrayList<>();
    static volatile Object sink;
    static void churn(int kb) { for (int i = 0; i < kb; i++) sink = new byte[1000]; }
    static void serve(int rounds) throws Exception { for (int i = 0; i < rounds; i++) { churn(1000); if (i % 2 == 0) Thread.sleep(1); } }
    public static class Plugin { public int f() { return 1; } }
    public static void main(String[] a) throws Exception {
        for (int i = 0; i < 8000; i++) KEPT.add(new byte[1000]);
        switch (a[0]) {
            case "leak": for (;;) { serve(1); for (int i = 0; i < 50; i++) KEPT.add(new byte[1000]); }
            case "request": case "fatal":
                serve(600);
                try { List<Object> rows = new LinkedList<>(); for (;;) { rows.add(new byte[200]); sink = new byte[100]; } }
                catch (OutOfMemoryError e) { if (a[0].equals("fatal")) throw e; e.printStackTrace(); }
                serve(600); break;
            case "array": serve(300); try { sink = new byte[60 << 20]; } catch (OutOfMemoryError e) { e.printStackTrace(); } serve(300); break;
            case "soft": for (int r = 0; r < 1500; r++) { serve(1); List<Object> l = new ArrayList<>(); for (int i = 0; i < 100; i++) l.add(new byte[1000]); KEPT.add(new SoftReference<>(l)); } break;
            case "cache": for (int r = 0; r < 1500; r++) { serve(1); for (int i = 0; i < 50; i++) if (KEPT.size() < 24000) KEPT.add(new byte[1000]); else KEPT.set((r * 50 + i) % 24000, new byte[1000]); } break;
            case "meta":
                byte[] b = java.nio.file.Files.readAllBytes(java.nio.file.Paths.get("Deaths$Plugin.class"));
                for (int r = 0;; r++) { churn(20); KEPT.add(new ClassLoader(null) { Class<?> d() { return defineClass(null, b, 0, b.length); } }.d()); }
        }
    }
}
