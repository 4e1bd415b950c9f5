package shop;

import java.util.Base64;
import java.util.concurrent.ThreadLocalRandom;

/** Random content, so that no two values are duplicates. */
public class Samples {
    public static byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        ThreadLocalRandom.current().nextBytes(bytes);
        return bytes;
    }

    public static String text(int length) {
        return Base64.getEncoder().encodeToString(bytes(length * 3 / 4));
    }
}
