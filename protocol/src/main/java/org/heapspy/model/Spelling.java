package org.heapspy.model;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Tells words from random letters by their pairs of letters. */
final class Spelling {
    private static final int LONGEST_ABBREVIATION = 4;

    /** Where two words are joined, as in "webhooks", any pair of letters may occur. */
    private static final int LETTERS_PER_RARE_PAIR = 8;

    /** For each of a to z, the letters that often follow it in English. They make up about 300 of the 676 pairs. */
    private static final List<String> FOLLOWERS = List.of(("bcdfgiklmnprstuvwxy aceilorstu acehiklorstuy adeilmorsuvy"
                    + " abcdefghilmnopqrstuvwxy aefilortuy aeghilnorsu aeiortuy abcdefglmnoprstvxz aeou aeis"
                    + " acdeilopstuvy abeimopsu acdefghiklmnoprstuv abcdefgiklmnoprstuvwxy aehiloprstu lu"
                    + " abcdefgiklmnoprstuvy acefhiklmopstuwy acehilmoprstuwy abcdefgilmnoprst aeio aehinors ceiptx"
                    + " eimnps aeioz")
            .split(" ", -1));

    private Spelling() {}

    /** {@code letters} has only the letters A to Z, in either case. */
    static boolean looksLikeWord(String letters) {
        String word = letters.toLowerCase(Locale.ROOT);
        long rarePairs = IntStream.range(1, word.length())
                .filter(at -> FOLLOWERS.get(word.charAt(at - 1) - 'a').indexOf(word.charAt(at)) < 0)
                .count();
        return word.length() <= LONGEST_ABBREVIATION || rarePairs <= word.length() / LETTERS_PER_RARE_PAIR;
    }
}
