package dev.logwright.runtime;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** An open file. It has no cursor: every call names its position. Closing it does not sync it. */
public interface DiskFile extends Closeable {
    long size() throws IOException;

    /**
     * Fills what remains of {@code target} with the bytes from {@code position} on.
     *
     * @throws java.io.EOFException if the file ends first
     */
    void read(ByteBuffer target, long position) throws IOException;

    /** Writes all that remains of {@code source}, and uses it up. After a failure, any part may have been written. */
    void write(ByteBuffer source, long position) throws IOException;

    /** Cuts the file to {@code size} bytes. A shorter file stays as it is. */
    void truncate(long size) throws IOException;

    /**
     * Makes every write so far survive a loss of power. Slow: offload it.
     *
     * <p>Never retry after a failure. The system may have dropped the unwritten pages, so that a second call succeeds
     * with the data gone.
     */
    void sync() throws IOException;

    /**
     * Sends up to {@code count} bytes to {@code target}, and returns how many it took, perhaps none. For a real file
     * and socket the kernel does this itself, and the bytes never enter the process: this is "zero-copy".
     *
     * @throws java.io.EOFException if {@code count} is positive and the file ends at or before {@code position}
     */
    long transferTo(long position, long count, WritableByteChannel target) throws IOException;
}
