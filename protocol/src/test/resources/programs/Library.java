import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds a heap with known holders, prints a line, and waits until its input ends. The argument is the number of loans. */
public class Library {
    static class Entry {
        byte state;
    }

    /** With the byte above, its layout differs before and after JDK 15. */
    static class Loan extends Entry {
        final byte[] slip = new byte[100];
        final Shelf shelf = SHELF;
        byte renewals;
        short days;
    }

    static class Shelf {
        final long[] places = new long[40_000];
    }

    static class Page {
        Page next;
    }

    static class Reader {
        final String password = new String("s\u20acsame".toCharArray());
    }

    static class Cover {}

    static class Visit {
        final int[] steps = new int[1000];
    }

    static final Shelf SHELF = new Shelf();
    static final Map<Integer, Loan> LOANS = new HashMap<>();
    static final List<List<Reader>> CLUBS = new ArrayList<>();
    static SoftReference<Reader> lastReader;
    static SoftReference<Cover> cover = new SoftReference<>(new Cover());
    static Page book;
    static volatile Object last;

    public static void main(String[] args) throws Exception {
        fill(Integer.parseInt(args[0]));
        Visit visit = new Visit();
        System.out.println("filled");
        System.in.read();
        last = visit;
    }

    static void fill(int loans) {
        for (int i = 0; i < loans; i++) LOANS.put(i, new Loan());
        for (int i = 0; i < 30_000; i++) {
            Page page = new Page();
            page.next = book;
            book = page;
        }
        CLUBS.add(new ArrayList<Reader>());
        CLUBS.get(0).add(new Reader());
        lastReader = new SoftReference<>(CLUBS.get(0).get(0));
    }
}
