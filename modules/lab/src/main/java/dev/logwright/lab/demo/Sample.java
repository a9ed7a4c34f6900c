package dev.logwright.lab.demo;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private copy of the user's file, which can be read twice and stays the same even if the original is a pipe. */
record Sample(Path copy, long lineCount, long byteCount) {
    private static final long MAX_LINES = 5_000_000;
    private static final long MAX_BYTES = 500_000_000;

    /** Copies the file, or says why the demo cannot use it. */
    static Sample of(Path file, Path copy) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + " is a folder. Give --file a text file.");
        }
        if (!Files.exists(file)) {
            throw new IOException(file + " does not exist. Give --file a text file.");
        }
        long lineCount = 0;
        long byteCount = 0;
        try (var lines = new Lines(file);
                OutputStream out = new BufferedOutputStream(Files.newOutputStream(copy))) {
            for (byte[] line = lines.next(); line.length > 0; line = lines.next()) {
                out.write(line);
                lineCount++;
                byteCount += line.length;
                if (lineCount > MAX_LINES || byteCount > MAX_BYTES) {
                    throw new IOException(file + " is too large for a demo, which takes up to 5 million lines and"
                            + " 500 MB. Choose another --file.");
                }
            }
        }
        if (lineCount == 0) {
            throw new IOException(file + " is empty, so there is nothing to send. Choose another --file.");
        }
        return new Sample(copy, lineCount, byteCount);
    }

    Lines lines() throws IOException {
        return new Lines(copy);
    }
}
