package dev.logwright.lab.demo;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a file line by line, as bytes. Each line keeps its ending, so the lines joined together are the file. */
final class Lines implements Closeable {
    /** A little under the largest batch that a broker takes by default. */
    static final int MAX_LINE_BYTES = 1_000_000;

    private final Path file;
    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;
    private long count;

    Lines(Path file) throws IOException {
        this.file = file;
        this.in = Files.newInputStream(file);
    }

    /** Returns the next line, which is empty only at the end of the file. */
    byte[] next() throws IOException {
        var line = new ByteArrayOutputStream();
        boolean ended = false;
        while (!ended && fill()) {
            int start = position;
            while (!ended && position < limit) {
                ended = buffer[position++] == '\n';
            }
            line.write(buffer, start, position - start);
            if (line.size() > MAX_LINE_BYTES) {
                throw new IOException(file + ": line " + (count + 1) + " is over 1 MB. Each line is sent as one record,"
                        + " and a broker refuses larger ones by default. Choose another --file.");
            }
        }
        count++;
        return line.toByteArray();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private boolean fill() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(0, in.read(buffer));
        }
        return position < limit;
    }
}
