import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Has the ailment that its argument names, for a few seconds. It keeps to Java 8, so that every JDK runs it. */
public class Ailing {
    static final Random RANDOM = new Random(1);
    static final List<Object> KEPT = new ArrayList<>();
    static volatile Object last;
    static volatile long sum;

    public static void main(String[] args) throws Exception {
        byte[][] table = new byte[args[0].equals("crowded") ? 40_000 : 10_000][];
        if (args[0].equals("loop")) {
            Thread spinner = new Thread(Ailing::spin);
            spinner.setDaemon(true);
            spinner.start();
        }
        int round = 0;
        for (long end = System.nanoTime() + 4_000_000_000L; System.nanoTime() < end; round++) {
            switch (args[0]) {
                case "crowded":
                    for (int i = 0; i < 4000; i++) {
                        last = new byte[1000];
                        if (i % 4 == 0) table[RANDOM.nextInt(table.length)] = new byte[1000];
                    }
                    break;
                case "queue":
                    for (int i = 0; i < 1000; i++) table[(round * 1000 + i) % table.length] = new byte[1000];
                    break;
                case "arrays":
                    last = new byte[1_500_000 + RANDOM.nextInt(2_000_000)];
                    break;
                case "holes":
                    // Small survivors end up all over the old space, and then an array needs room in one piece.
                    for (int i = 0; i < 300; i++) table[RANDOM.nextInt(table.length)] = new byte[RANDOM.nextInt(3000)];
                    if (round % 50 == 49) last = new byte[24_000_000];
                    last = null;
                    break;
                case "asks":
                    if (round % 200 == 100) System.gc();
                    break;
                case "large":
                    for (int i = 0; round < 200 && i < 100_000; i++) {
                        KEPT.add(new int[1]);
                    }
                    break;
                default:
                    break;
            }
            for (int i = 0; i < 100; i++) last = new byte[1000];
            Thread.sleep(1);
        }
    }

    static void spin() {
        for (int length = 1000; ; length = (int) Math.min(1_000_000_000, length * 1.01 + 1)) {
            sum += mix(length < 20_000 ? length : 1_000_000_000);
        }
    }

    static long mix(int length) {
        long value = 1;
        for (int i = 0; i < length; i++) value = value * 31 + i;
        return value;
    }
}
