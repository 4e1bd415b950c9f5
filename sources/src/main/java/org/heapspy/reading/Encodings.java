package org.heapspy.reading;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Turns text into UTF-8, by its byte-order mark. */
public final class Encodings {
    private Encodings() {}

    public static InputStream asUtf8(InputStream text) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(text)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        String charset = in.getBOMCharsetName();
        return charset == null
                ? in
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(in, Charset.forName(charset)))
                        .setCharset(UTF_8)
                        .get();
    }
}
