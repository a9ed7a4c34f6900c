package dev.logwright.broker.handler;

import dev.logwright.runtime.Chunk;

/** One partition of a fetch, from the offset that the consumer asked for. */
interface FetchSource {
    /** The consumer's limit for this partition. It may be 0, or even negative, which means the same. */
    int maxBytes();

    /** Whether the answer for this partition is an error. Such a source has no bytes. */
    boolean hasFailed();

    /** Returns how many bytes are there to be read, counting no further than {@code enough}, which is not negative. */
    int bytesAvailable(int enough);

    /**
     * Returns as many whole batches as fit into {@code maxBytes}, which is not negative. Call it once: the chunk holds a
     * file open until it has been sent.
     *
     * @param atLeastOneBatch return the first batch even if it does not fit
     */
    Chunk read(int maxBytes, boolean atLeastOneBatch);
}
