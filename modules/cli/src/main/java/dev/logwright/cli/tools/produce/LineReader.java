package dev.logwright.cli.tools.produce;

import dev.logwright.cli.CommandFailure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts bytes into lines where Kafka's console producer does: at LF, at CRLF, and at a CR by itself. A blank line is a
 * line, and so is whatever follows the last line break.
 */
final class LineReader {
    private final InputStream in;
    private final int maxLineBytes;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;
    private boolean afterCarriageReturn;
    private boolean ended;
    private long number;

    LineReader(InputStream in, int maxLineBytes) {
        this.in = in;
        this.maxLineBytes = maxLineBytes;
    }

    /** The number of the line last asked for, counting from 1. */
    long number() {
        return number;
    }

    /** Returns the next line without its line break, or null at the end. It gives up on a line as soon as it is too long. */
    byte @Nullable [] next() throws IOException {
        number++;
        // Looking for the LF only now means that a line ending in CR does not wait for the byte after it.
        if (afterCarriageReturn && fill() && buffer[position] == '\n') {
            position++;
        }
        var line = new ByteArrayOutputStream();
        while (fill()) {
            int start = position;
            while (position < limit && buffer[position] != '\n' && buffer[position] != '\r') {
                position++;
            }
            if (position - start > maxLineBytes - line.size()) {
                throw new CommandFailure("it is longer than max.request.size, which is " + maxLineBytes + " bytes.");
            }
            line.write(buffer, start, position - start);
            if (position < limit) {
                afterCarriageReturn = buffer[position++] == '\r';
                return line.toByteArray();
            }
        }
        return line.size() == 0 ? null : line.toByteArray();
    }

    /** A terminal would go on after Ctrl-D if it were asked again, so the end is remembered. */
    private boolean fill() throws IOException {
        if (position == limit && !ended) {
            position = 0;
            limit = Math.max(0, in.read(buffer));
            ended = limit == 0;
        }
        return position < limit;
    }
}
