import java.util.Random;

/**
 * Keeps some megabytes alive while it allocates, in Java 8. The arguments are the megabytes to keep and to allocate,
 * and then "explicit" to call System.gc(), "virtual" to allocate on short-lived virtual threads, or "slowly".
 */
public class Load {
    static volatile Object sink;

    public static void main(String[] args) throws Exception {
        Object[] kept = new Object[Integer.parseInt(args[0]) * 1024];
        int megabytes = Integer.parseInt(args[1]);
        String mode = args.length > 2 ? args[2] : "";
        Random random = new Random(1);
        for (int round = 0; round < megabytes; round++) {
            if (mode.equals("virtual")) {
                Runnable work = () -> sink = new long[128 * 1024];
                ((Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, work)).join();
                Thread.sleep(8);
                continue;
            }
            for (int i = 0; i < 1024; i++) {
                kept[random.nextInt(kept.length)] = new byte[1000];
            }
            if (mode.equals("explicit") && round == megabytes / 2) {
                System.gc();
            }
            Thread.sleep(mode.equals("slowly") ? 10 : 1);
        }
    }
}
