package dev.logwright.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Files as strings, one character to a byte. */
public final class DiskText {
    private DiskText() {}

    public static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes(ISO_8859_1));
    }

    /** Adds to the end of a file, and does not sync. */
    public static void write(Disk disk, Path path, String text) throws IOException {
        try (DiskFile file = disk.open(path)) {
            file.write(bytes(text), file.size());
        }
    }

    public static String read(Disk disk, Path path) throws IOException {
        try (DiskFile file = disk.openReadOnly(path)) {
            var content = new byte[(int) file.size()];
            file.read(ByteBuffer.wrap(content), 0);
            return new String(content, ISO_8859_1);
        }
    }
}
