package dev.logwright.storage;

import dev.logwright.storage.record.BatchHeader;
import java.io.IOException;
import java.util.Optional;

/** The bytes of a segment, which may be anything at all, seen as batches. */
interface BatchSource {
    /** Returns how many bytes there are. */
    int size();

    /**
     * Returns the header that begins at {@code position}, or nothing if too few bytes remain or they cannot be one. A
     * header proves nothing: the batch that it describes may be garbage, or may run past the end.
     */
    Optional<BatchHeader> headerAt(int position) throws IOException;

    /**
     * Tells whether the batch's bytes match its checksum, which does not cover its base offset.
     *
     * @throws java.io.EOFException if the batch runs past the end
     */
    boolean checksumMatches(int position, BatchHeader header) throws IOException;
}
