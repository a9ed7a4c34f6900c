package dev.logwright.runtime;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/**
 * A range of a file, promised to a reader who has not yet had it. Its owner keeps the file open until {@link
 * #release}, which is called on the loop and may be called twice.
 *
 * <p>An owner who must change those bytes revokes the region instead. Reading it then fails, and so the connection that
 * was sending it closes: the peer sees a broken reply, never a wrong one.
 */
public non-sealed interface FileRegion extends Chunk {
    /** Sends bytes from {@code offset} within the region on, and returns how many {@code target} took. */
    long transferTo(long offset, WritableByteChannel target) throws IOException;

    /** Copies the whole region into memory. */
    ByteBuffer read() throws IOException;

    /** Copies the whole region into {@code target}, which has exactly that much room left. */
    default void readInto(ByteBuffer target) throws IOException {
        target.put(read());
    }
}
