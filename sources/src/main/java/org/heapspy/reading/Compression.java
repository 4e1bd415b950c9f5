package org.heapspy.reading;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Optional;

/** Detects a compressed file by its first bytes, without loading the library that reads it. */
enum Compression {
    GZIP("\037\213"),
    XZ("\3757zXZ\0"),
    ZSTD("(\265/\375"),
    BZIP2("BZh");

    static final int HEAD_BYTES = 6;

    private final String magic;

    Compression(String magic) {
        this.magic = magic;
    }

    static Optional<Compression> of(byte[] head) {
        String start = new String(head, ISO_8859_1);
        for (Compression compression : values()) {
            if (start.startsWith(compression.magic)) {
                return Optional.of(compression);
            }
        }
        return Optional.empty();
    }
}
