package dev.logwright.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a file that the user named, which by a slip may be a folder, a log segment or a device with no end. */
public final class InputFiles {
    private InputFiles() {}

    /** The {@code kind} says what the file should be, as in "a file of settings". */
    public static byte[] read(Path file, String kind, int maxMebibytes) throws IOException {
        if (Files.isDirectory(file)) {
            throw new CommandFailure(file + " is a folder; name " + kind + ".");
        }
        int limit = maxMebibytes << 20;
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(limit + 1);
            if (bytes.length > limit) {
                throw new CommandFailure(
                        file + " is over " + maxMebibytes + " MiB, which is too large for " + kind + ".");
            }
            return bytes;
        }
    }
}
