package org.heapspy.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.heapspy.reading.Unpacking;

/**
 * A file on disk or in an archive.
 *
 * @param name for the user, with slashes between folders
 * @param location of the file, or of the archive that holds it
 * @param storedBytes how many bytes reading it adds to the progress
 */
record InputFile(String name, Path location, boolean isOnDisk, long storedBytes, long modifiedMillis, Content content) {
    interface Content {
        /** Opens the unpacked content, as a stream that supports peeking. */
        InputStream open() throws IOException;
    }

    static InputFile onDisk(String name, Path file, ReadProgress progress) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        return new InputFile(
                name,
                file,
                true,
                attributes.size(),
                attributes.lastModifiedTime().toMillis(),
                () -> {
                    InputStream raw = Files.newInputStream(file);
                    try {
                        return Unpacking.unpacked(progress.counted(raw));
                    } catch (IOException e) {
                        raw.close();
                        throw e;
                    }
                });
    }

    InputFile withContent(long bytes, Content other) {
        return new InputFile(name, location, isOnDisk, bytes, modifiedMillis, other);
    }
}
