package org.heapspy.export;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.Writer;

/** JSON that is safe to print: everything outside ASCII is escaped, and with it the controls that terminals obey. */
public final class Json {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    private Json() {}

    /** Writes one value a line. */
    public static JsonGenerator lines(Writer out) throws IOException {
        return MAPPER.createGenerator(out).setRootValueSeparator(null);
    }

    public static void writeLine(JsonGenerator out, Object value) throws IOException {
        out.writeObject(value);
        out.writeRaw('\n');
    }
}
